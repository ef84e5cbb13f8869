package org.jni.internal.job;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.security.Credentials;
import org.slf4j.LoggerFactory;

/**
 * Sees each job's final settings as it is submitted. Hadoop has no hook for that, so this takes the
 * first place among its ways to reach a cluster, and passes every call on to the real one.
 */
final class Submission extends ClientProtocolProvider {
  private static boolean isInstalled;

  private final Iterable<ClientProtocolProvider> others;

  private Submission(Iterable<ClientProtocolProvider> others) {
    this.others = others;
  }

  /** Without it jobs still give the same results: tasks make the checks, and read more slowly. */
  @SuppressWarnings("unchecked") // The field is declared so.
  static synchronized void install() {
    if (isInstalled) {
      return;
    }
    isInstalled = true;
    try {
      Field field = Cluster.class.getDeclaredField("frameworkLoader");
      field.setAccessible(true);
      Iterable<ClientProtocolProvider> others = (Iterable<ClientProtocolProvider>) field.get(null);
      Submission ours = new Submission(others);
      Iterable<ClientProtocolProvider> all = ours::providers;
      field.set(null, all);
    } catch (ReflectiveOperationException | RuntimeException e) {
      LoggerFactory.getLogger(Submission.class)
          .warn("Rust jobs cannot be checked at submission", e);
    }
  }

  private Iterator<ClientProtocolProvider> providers() {
    List<ClientProtocolProvider> all = otherProviders();
    all.add(0, this);
    return all.iterator();
  }

  /** Like Hadoop, goes on with those before one that cannot be loaded. */
  private List<ClientProtocolProvider> otherProviders() {
    List<ClientProtocolProvider> all = new ArrayList<>();
    synchronized (others) {
      try {
        others.forEach(all::add);
      } catch (ServiceConfigurationError e) {
        LoggerFactory.getLogger(Submission.class).info("A ClientProtocolProvider did not load", e);
      }
    }
    return all;
  }

  @Override
  public ClientProtocol create(Configuration conf) throws IOException {
    if (!JobSetup.concerns(conf) && !Acceleration.isOn(conf)) {
      return null;
    }
    for (ClientProtocolProvider provider : otherProviders()) {
      ClientProtocol cluster = provider.create(conf);
      if (cluster != null) {
        Class<?>[] type = {ClientProtocol.class};
        return (ClientProtocol)
            Proxy.newProxyInstance(
                type[0].getClassLoader(), type, new Watcher(provider, cluster, conf));
      }
    }
    return null;
  }

  /** Jobs are not submitted this way. */
  @Override
  public ClientProtocol create(InetSocketAddress address, Configuration conf) {
    return null;
  }

  @Override
  public void close(ClientProtocol watched) throws IOException {
    Watcher watcher = (Watcher) Proxy.getInvocationHandler(watched);
    watcher.provider.close(watcher.cluster);
  }

  private static final class Watcher implements InvocationHandler {
    final ClientProtocolProvider provider;
    final ClientProtocol cluster;
    private final Configuration conf;

    Watcher(ClientProtocolProvider provider, ClientProtocol cluster, Configuration conf) {
      this.provider = provider;
      this.cluster = cluster;
      this.conf = conf;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      // This comes before Hadoop uploads the job's files, lists its splits and writes its settings.
      if (method.getName().equals("getNewJobID")) {
        JobSetup.submit(conf);
        if (Acceleration.isOn(conf)) {
          Acceleration.submit(conf);
        }
        if (hasRust()) {
          Tuning.apply(conf);
        }
      } else if (method.getName().equals("submitJob") && hasRust()) {
        Tokens.obtain(conf, (Credentials) arguments[2]);
      }
      try {
        Object result = method.invoke(cluster, arguments);
        if (method.getName().equals("submitJob")) {
          JobSetup.stepAside(conf);
          Acceleration.submitted((JobID) arguments[0], conf, cluster);
        }
        return result;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }

    private boolean hasRust() {
      return JobSetup.hasRustStep(conf) || Acceleration.isOn(conf);
    }
  }
}
