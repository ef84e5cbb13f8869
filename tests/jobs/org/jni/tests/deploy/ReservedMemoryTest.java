package org.jni.tests.deploy;

import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.jni.ReservedMemory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReservedMemoryTest {
  private final JobConf conf = new JobConf();

  @ParameterizedTest
  @CsvSource({
    "unrelated, 1, 1024, 520",
    "mapreduce.map.memory.mb, 2048, 2048, 1339",
    "mapreduce.map.java.opts, -Xmx1600m, 2000, 1300",
    "mapred.child.java.opts, -Xmx2g -ea, 2560, 1748",
  })
  void lowersTheHeapOnceAndKeepsTheContainer(String key, String value, int container, int heap) {
    conf.set(key, value);
    conf.setInt(ReservedMemory.SETTING, 300);
    ReservedMemory.apply(conf);
    ReservedMemory.apply(conf);
    assertEquals(container, conf.getMemoryRequired(TaskType.MAP));
    assertEquals(heap, heap(TaskType.MAP));
  }

  @Test
  void aChangedReserveReplacesTheOldOne() {
    conf.set("mapreduce.reduce.java.opts", "-Xms820m -Dwho=${user.name}");
    conf.setInt(ReservedMemory.SETTING, 300);
    ReservedMemory.apply(conf);
    conf.setInt(ReservedMemory.SETTING, 100);
    ReservedMemory.apply(conf);
    assertEquals(720, heap(TaskType.REDUCE));
    assertContains(conf.getTaskJavaOpts(TaskType.REDUCE), "-Xmx720m -Xms720m");
    conf.unset(ReservedMemory.SETTING);
    ReservedMemory.apply(conf);
    assertEquals("-Xms820m -Dwho=${user.name}", conf.getRaw("mapreduce.reduce.java.opts"));
  }

  @Test
  void changesNothingByDefault() {
    ReservedMemory.apply(conf);
    assertNull(conf.get("mapreduce.map.java.opts"));
    assertEquals(820, heap(TaskType.MAP));
  }

  @ParameterizedTest
  @ValueSource(strings = {"800", "-1", "1g", "99999999999"})
  void refusesWhatCannotBeReserved(String megabytes) {
    conf.set(ReservedMemory.SETTING, megabytes);
    Exception refusal =
        assertThrows(IllegalArgumentException.class, () -> ReservedMemory.apply(conf));
    assertContains(refusal.getMessage(), ReservedMemory.SETTING, megabytes);
  }

  private int heap(TaskType type) {
    return JobConf.parseMaximumHeapSizeMB(conf.getTaskJavaOpts(type));
  }
}
