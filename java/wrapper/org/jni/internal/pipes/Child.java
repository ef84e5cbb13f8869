package org.jni.internal.pipes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.SocketException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskLog;
import org.apache.hadoop.util.ReflectionUtils;
import org.jni.internal.job.Settings;
import org.jni.internal.load.ShippedFiles;

/** One task's child process: how Hadoop is to start it, and why it failed. */
final class Child implements Closeable {
  /** The executable's path, from the task's folder. */
  static final String EXECUTABLE = "rust.pipes.task.executable";

  /** Starts the last words of a child that failed. */
  private static final String FAILURE_MARK = "hadoop-jni-pipes failed: ";

  private static final String ABORTED = "Hadoop aborted the task";
  private static final int LONGEST_FAILURE_LINES = 20;

  /** The settings that Hadoop's Pipes classes, and so the child, get. */
  final JobConf conf;

  private final File program;
  private final File log;
  private volatile IOException outputFailure;

  Child(JobConf task) throws IOException {
    conf = expanded(task);
    File executable = new File(task.getRaw(EXECUTABLE)).getAbsoluteFile();
    if (Settings.isLocal(task)) {
      program = LocalMode.get().prepare(conf, executable);
      log = new File(program + ".log");
    } else {
      program = executable;
      log = new File(TaskLog.getMRv2LogDir(), TaskLog.LogName.STDERR.toString());
    }
    ShippedFiles.putFirst(conf, program);
  }

  /** Hadoop sends settings as they were written, and the child has no system properties. */
  private static JobConf expanded(JobConf task) {
    JobConf expanded = new JobConf(task);
    for (Map.Entry<String, String> entry : task) {
      try {
        if (entry.getValue().contains("${")) {
          expanded.set(entry.getKey(), task.get(entry.getKey()));
        }
      } catch (IllegalStateException endless) {
        // The child fails in the same way, if the job reads this setting.
      }
    }
    return expanded;
  }

  /** Makes one of Hadoop's Pipes classes, which are not public. */
  @SuppressWarnings("unchecked") // They are generic in every key and value.
  <T> T stock(String simpleName) throws IOException {
    try {
      Class<?> type = conf.getClassByName(PipesSetup.STOCK_PACKAGE + simpleName);
      return (T) ReflectionUtils.newInstance(type, conf);
    } catch (ClassNotFoundException e) {
      throw new IOException("this Hadoop has no Pipes", e);
    }
  }

  /**
   * If the output fails, Hadoop stops reading from the child, and then both block in a write. This
   * collector keeps the failure for {@link #checkOutput}, and drops what follows it.
   */
  <K, V> OutputCollector<K, V> guard(OutputCollector<K, V> output) {
    return (key, value) -> {
      try {
        if (outputFailure == null) {
          output.collect(key, value);
        }
      } catch (IOException | RuntimeException | Error e) {
        outputFailure = new IOException("the task's output failed", e);
      }
    };
  }

  /** The same for a counter that Hadoop refuses, as when there are too many. */
  Reporter guard(Reporter reporter) {
    InvocationHandler guarded =
        (proxy, method, arguments) -> {
          try {
            return method.invoke(reporter, arguments);
          } catch (InvocationTargetException e) {
            if (!method.getName().equals("getCounter")) {
              throw e.getCause();
            }
            outputFailure = new IOException("Hadoop refused a counter", e.getCause());
            return new Counters.Counter();
          }
        };
    Class<?>[] type = {Reporter.class};
    return (Reporter) Proxy.newProxyInstance(Reporter.class.getClassLoader(), type, guarded);
  }

  void checkOutput() throws IOException {
    if (outputFailure != null) {
      throw outputFailure;
    }
  }

  /** Hadoop only sees the connection end. The reason is in the child's log. */
  IOException explain(IOException failure) {
    String reason = lastWords();
    if (reason.isEmpty() && isLostConnection(failure)) {
      return new IOException("the Pipes child crashed or was killed", failure);
    }
    if (reason.isEmpty() || reason.contains(ABORTED)) {
      return failure;
    }
    IOException explained = new IOException(reason);
    explained.addSuppressed(failure);
    return explained;
  }

  private static boolean isLostConnection(Throwable failure) {
    return failure instanceof EOFException
        || failure instanceof SocketException
        || failure != null && isLostConnection(failure.getCause());
  }

  private String lastWords() {
    try (BufferedReader lines = readLog()) {
      for (String line; (line = lines.readLine()) != null; ) {
        int mark = line.indexOf(FAILURE_MARK);
        if (mark >= 0) {
          String rest =
              lines.lines().limit(LONGEST_FAILURE_LINES).collect(Collectors.joining("\n"));
          return (line.substring(mark + FAILURE_MARK.length()) + "\n" + rest).trim();
        }
      }
      return "";
    } catch (IOException e) {
      return "";
    }
  }

  private BufferedReader readLog() throws IOException {
    return new BufferedReader(new InputStreamReader(new FileInputStream(log), UTF_8));
  }

  /** In local mode, passes on what the child printed. Its failure is told by the task's. */
  @Override
  public void close() throws IOException {
    // After a lost connection Hadoop leaves this thread spinning. Our children send no pings.
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("ping-socket-cleaner"))
        .forEach(Thread::interrupt);
    if (Settings.isLocal(conf) && Files.deleteIfExists(program.toPath()) && log.exists()) {
      try (BufferedReader lines = readLog()) {
        for (String line; (line = lines.readLine()) != null && !line.startsWith(FAILURE_MARK); ) {
          System.err.println(line);
        }
      }
      Files.delete(log.toPath());
    }
  }
}
