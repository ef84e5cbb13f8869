package org.jni.tests.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jni.examples.ChineseWordCount;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the driver in a JVM of its own, since a JVM holds only one library. */
class ChineseWordCountTest {
  private static final Path LIB = Path.of(System.getProperty("test.package"), "lib");
  private static final Path LOGGING =
      Path.of(System.getProperty("test.root"), "tests/bench/log4j.properties");

  @TempDir Path folder;

  @Test
  void countsTheWordsThatJiebaFinds() throws Exception {
    Files.writeString(folder.resolve("in"), "\uFEFF我来到北京清华大学。\r\n\r\n我爱北京！");
    run().succeeded();
    assertEquals(
        "北京\t2\n我\t2\n来到\t1\n清华大学\t1\n爱\t1\n",
        Files.readString(folder.resolve("out/part-r-00000")));
  }

  @Test
  void refusesGbkInsteadOfCountingGarbage() throws Exception {
    Files.writeString(folder.resolve("in"), "我爱北京", Charset.forName("GBK"));
    Command.assertContains(run().failed(), "not UTF-8");
    assertFalse(Files.exists(folder.resolve("out/part-r-00000")));
  }

  private Command.Result run() throws Exception {
    return new Command(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-Dlog4j.configuration=" + LOGGING.toUri(),
            "-cp",
            LIB + "/*" + File.pathSeparator + LIB + "/hadoop/*",
            ChineseWordCount.class.getName(),
            "-files",
            Path.of(System.getProperty("test.library.chinese")).toUri() + "#libJNITest.so",
            "in",
            "out")
        .in(folder)
        .run();
  }
}
