package org.jni.tests.launcher;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.COUNTS;
import static org.jni.tests.launcher.Launchers.LAUNCHER;
import static org.jni.tests.launcher.Launchers.PACKAGE;
import static org.jni.tests.launcher.Launchers.TEXT;
import static org.jni.tests.launcher.Launchers.firstPart;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.jni.tests.launcher.Launchers.namesIn;
import static org.jni.tests.launcher.Launchers.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.util.RunJar;
import org.jni.examples.WordCount;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin/java");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run wordcount missing out              | missing does not exist
          run wordcount *.log out                | *.log does not exist
          run wordcount _hidden out              | _hidden is hidden from Hadoop
          run wordcount 12:00.log out            | 12:00.log holds a colon
          run wordcount in ${user.name}          | which Hadoop would expand
          run wordcount in kept                  | kept already exists
          run wordcunt in out                    | wordcount
          run wordcount in                       | usage: hadoop-jni run
          run join in out                        | usage: hadoop-jni run [OPTION...] join <
          run -x wordcount in out                | unknown option -x
          run -D reducers wordcount in out       | -D needs KEY=VALUE
          run wordcount -Da=b in out             | must come before the job's name
          run -files missing wordcount in out    | missing does not exist
          run -conf missing.xml wordcount in out | missing.xml does not exist
          list -D rust.library=./missing.so      | missing.so
          list -Drust.bad.record.limit=10        | mean rust.bad.records.limit?
          list -Drust.memory.reserve=10          | mean rust.memory.reserve.mb?
          list -Drust.Lib=x                      | mean rust.library?
          upgrade                                | no Cargo.toml
          new kept                               | kept already exists
          new 9lives                             | cannot name your crate
          jar                                    | no Cargo.toml
          launch                                 | unknown command 'launch'
          """)
  void aMistakeGivesOneLineAndChangesNothing(String arguments, String message) throws Exception {
    write(folder.resolve("in"), TEXT);
    write(folder.resolve("_hidden"), TEXT);
    Path kept = write(folder.resolve("kept/part-r-00000"), "precious");

    String output = launcher(List.of(arguments.split(" "))).in(folder).run().failed();

    assertContains(output, "hadoop-jni: ", message);
    assertEquals(1, output.lines().count(), output);
    assertEquals(List.of("_hidden", "in", "kept"), namesIn(folder));
    assertEquals("precious", Files.readString(kept));
  }

  @Test
  void aMistypedSettingsFolderDoesNotMeanLocalMode() throws Exception {
    Command list = launcher("list").with("HADOOP_CONF_DIR", folder.resolve("missing"));

    assertContains(list.run().failed(), "HADOOP_CONF_DIR", "is no folder");
  }

  @Test
  void aJobsOwnSettingMayStartWithRust() throws Exception {
    assertContains(launcher("list", "-Drust.greeting=hello").run().succeeded(), "wordcount");
  }

  @Test
  void aDriverOnThePrintedClassPathShowsWhyItFailed() throws Exception {
    write(folder.resolve("in.gz"), TEXT);
    String classPath = launcher("classpath").run().succeeded().strip();
    classPath += ":" + PACKAGE.resolve("lib/hadoop-jni-examples.jar");
    String library = "-Drust.library=" + System.getProperty("test.library.stock");

    Command driver =
        new Command(JAVA, "-cp", classPath, WordCount.class.getName(), library, "in.gz", "out");

    assertContains(driver.in(folder).run().failed(), "not a gzip file");
  }

  @Test
  void listsJobsAndFunctionsThroughALink() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("hadoop-jni"), LAUNCHER);

    String output = new Command(link, "list").run().succeeded();

    assertLinesMatch(
        List.of("Jobs:", ">>>>", "  wordcount  +\\S.*", ">>>>", "  mask  +\\S.*", ">>>>"),
        (output + "end").lines().toList());
  }

  @Test
  void theJarRunsUnderHadoopJarOnThePrintedClassPath() throws Exception {
    write(folder.resolve("in"), TEXT);
    String classPath = launcher("classpath").run().succeeded().strip();
    List<Object> hadoopJar = List.of(JAVA, "-cp", classPath, RunJar.class.getName());

    new Command(hadoopJar, PACKAGE.resolve("lib/hadoop-jni.jar"), "run", "wordcount", "in", "out")
        .in(folder)
        .run()
        .succeeded();

    assertEquals(COUNTS, firstPart(folder.resolve("out")));
  }
}
