package org.jni.programs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.session.SessionState;

/** {@code HiveScript SCRIPT IN OUT} runs statements on a Hive and a metastore inside this JVM. */
public final class HiveScript {
  private HiveScript() {}

  public static void main(String[] args) throws Exception {
    SessionState session = SessionState.start(settings());
    session.setHiveVariables(Map.of("in", args[1], "out", args[2]));
    for (String statement : Files.readString(Path.of(args[0])).strip().split(";")) {
      try (IDriver driver = DriverFactory.newDriver(session.getConf())) {
        driver.run(statement);
      }
    }
    session.close();
    System.exit(0);
  }

  private static HiveConf settings() {
    String scratch = System.getProperty("java.io.tmpdir");
    HiveConf conf = new HiveConf();
    conf.set("hive.execution.engine", "mr");
    conf.set("hive.exec.scratchdir", scratch + "/hive");
    conf.set("hive.metastore.warehouse.dir", scratch + "/warehouse");
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    conf.setBoolean("datanucleus.schema.autoCreateAll", true);
    conf.setBoolean("hive.metastore.schema.verification", false);
    // The join is to go through the shuffle, as that of two large tables does.
    conf.setBoolean("hive.auto.convert.join", false);
    return conf;
  }
}
