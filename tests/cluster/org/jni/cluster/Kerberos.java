package org.jni.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.minikdc.MiniKdc;

/** The realm of a secure cluster. */
final class Kerberos {
  private Kerberos() {}

  /** Starts the KDC, and writes krb5.conf and the keytabs. */
  static void start(Path cluster) throws Exception {
    MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), cluster.toFile());
    kdc.start();
    kdc.createPrincipal(
        cluster.resolve("hadoop.keytab").toFile(), "hadoop/localhost", "HTTP/localhost");
    kdc.createPrincipal(cluster.resolve("user.keytab").toFile(), "user");
    Files.copy(kdc.getKrb5conf().toPath(), cluster.resolve("krb5.conf"));
  }
}
