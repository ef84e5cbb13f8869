package org.jni.tests.local;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import org.apache.hadoop.io.Text;
import org.jni.RustFunction;
import org.junit.jupiter.api.Test;

/** Closing a function frees its memory at once, with no help from the garbage collector. */
class FunctionMemoryTest {
  private static final int SLACK = 16 << 20;

  @Test
  void openingAndClosingThousandsOfTimesLeavesMemoryFlat() throws Exception {
    BufferPoolMXBean direct =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .findAny()
            .orElseThrow();
    Text address = new Text("ann@" + "x".repeat(1 << 20));
    Text user = new Text();
    Fixtures.Memory before = Fixtures.memory();
    long least = direct.getMemoryUsed();
    for (int round = 0; round < 3000; round++) {
      try (RustFunction function = Fixtures.function("user")) {
        assertTrue(function.apply(address, user));
      }
      least = Math.min(least, direct.getMemoryUsed());
      assertTrue(direct.getMemoryUsed() - least < SLACK, "Direct memory grew by round " + round);
    }
    assertEquals("ann", user.toString());
    Fixtures.assertPeakSince(before, SLACK);
    Fixtures.assertNothingLeftSince(before);
  }
}
