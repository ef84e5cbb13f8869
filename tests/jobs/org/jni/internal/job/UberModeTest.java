package org.jni.internal.job;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UberModeTest {
  @ParameterizedTest
  @CsvSource({
    "true, site, mapreduce.map.java.opts, -Xmx1g -XX:+UseG1GC -Djava.net.preferIPv4Stack=true",
    "true, site, mapreduce.map.memory.mb, 1536",
    "false, site, mapreduce.map.memory.mb, 4096",
    "false, site, mapreduce.map.java.opts, -Xmx3g",
    "false, site, mapreduce.map.cpu.vcores, 2",
    "false, site, yarn.app.mapreduce.am.admin.user.env, TZ=UTC",
    "false, user, mapreduce.map.java.opts, -Xmx1g",
    "false, site, mapreduce.map.java.opts, -Xmx1g -Duser.timezone=UTC",
    "false, site, mapreduce.admin.map.child.java.opts, -Djava.library.path=/opt/lzo",
    "false, site, mapreduce.admin.user.env, LD_LIBRARY_PATH=/opt/lzo",
    "false, site, mapreduce.admin.user.env.TZ, UTC",
    "false, user, mapreduce.map.env, TZ=UTC",
    "false, user, mapreduce.map.env.JAVA_TOOL_OPTIONS, -Duser.timezone=UTC",
    "false, user, mapreduce.map.maxattempts, 8",
    "false, user, mapreduce.map.failures.maxpercent, 5",
    "false, user, mapreduce.map.node-label-expression, large",
    "false, user, mapreduce.map.resource.yarn.io/gpu, 1"
  })
  void tasksKeepWhatTheMasterLacks(boolean mayUse, String who, String key, String value) {
    JobConf conf = new JobConf();
    conf.setNumReduceTasks(0);
    conf.set(key, value, who.equals("site") ? "mapred-site.xml" : "from command line");
    JvmOptions.add(conf);
    assertEquals(mayUse, Tuning.mayUseUberMode(conf));
  }
}
