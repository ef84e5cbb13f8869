package org.jni.tests.launcher;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.COUNTS;
import static org.jni.tests.launcher.Launchers.LAUNCHER;
import static org.jni.tests.launcher.Launchers.TEXT;
import static org.jni.tests.launcher.Launchers.firstPart;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.jni.tests.launcher.Launchers.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jni.internal.job.LocalInputs;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every local file of an input is read, or the job is refused in one line. */
@EnabledOnOs(OS.LINUX)
class LocalFilesTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws Exception {
    write(folder.resolve("in/a.log"), TEXT);
  }

  private Command run(String input, String output) {
    return launcher("run", "wordcount", input, output).in(folder);
  }

  private void shell(String script) throws Exception {
    new Command("bash", "-ec", script).in(folder.resolve("in")).run().succeeded();
  }

  private void assertRefused(Command command, Object... parts) throws Exception {
    String output = command.run().failed();
    assertContains(output, parts);
    assertEquals(1, output.lines().count(), output);
    assertFalse(Files.exists(folder.resolve("out")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LANG", "LC_TIME"})
  void aLocaleThatIsNotInstalledLosesNoFile(String variable) throws Exception {
    write(folder.resolve("in/märz.log"), "spring");

    run("in", "out")
        .with("LC_ALL", "")
        .with("LANG", "C.UTF-8")
        .with(variable, "xx_XX.UTF-8")
        .run()
        .succeeded();

    assertContains(firstPart(folder.resolve("out")), "spring\t1", "be\t2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          touch $'m\\xe4rz.log'                 | in           | m%E4rz.log has a name that is not
          touch $'m\\xe4rz.log'                 | in/*.log     | m%E4rz.log has a name that is not
          mkdir $'\\xe4'; touch $'\\xe4'/b      | in/*/b       | %E4/ has a name that is not
          mkdir d; touch d/$'\\xe4'             | {in/d,other} | d/%E4 has a name that is not
          mkdir d; touch d/12:00.log            | in           | 12:00.log holds a colon
          touch 12:00.txt                       | in/*.log     | 12:00.txt holds a colon
          ln -s gone b.log                      | in           | b.log is a link that leads nowhere
          mkfifo b.log                          | in/b.log     | b.log is a pipe
          """)
  void aFileThatHadoopCannotReadIsNamed(String script, String input, String message)
      throws Exception {
    shell(script);
    try {
      assertRefused(run(input, "out"), message);
    } finally {
      shell("rm -r ./*");
    }
  }

  @Test
  void oddNamesThatTheJobDoesNotReadDoNoHarm() throws Exception {
    shell("touch _12:00 $'.\\xe4'; mkdir 12:00; mv a.log 12:00");
    try {
      run("in", "out").run().succeeded();
    } finally {
      shell("rm $'.\\xe4'");
    }
    assertEquals(COUNTS, firstPart(folder.resolve("out")));
  }

  @Test
  void aDriversInputsAreCheckedAsDeepAsItReads() throws Exception {
    write(folder.resolve("a,b/deep/12:00.log"), TEXT);
    Job job = Job.getInstance();
    LocalInputs.check(job.getConfiguration());
    for (String input : List.of("in", "a,b")) {
      FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(folder + "/" + input));
    }
    LocalInputs.check(job.getConfiguration());

    FileInputFormat.setInputDirRecursive(job, true);

    assertContains(
        assertThrows(IOException.class, () -> LocalInputs.check(job.getConfiguration()))
            .getMessage(),
        "a,b/deep/12:00.log holds a colon");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1000})
  void aStaleChecksumFileIsExplained(int addedLines) throws Exception {
    run("in", "first").run().succeeded();
    write(folder.resolve("first/part-r-00000"), COUNTS + "edited\n".repeat(addedLines));

    assertRefused(run("first", "out"), "first/part-r-00000", "delete the hidden file .NAME.crc");
  }

  /** The smaller disk fills up while the job is submitted, and the larger one in a task. */
  @ParameterizedTest
  @ValueSource(strings = {"16k", "2m"})
  void aFullTemporaryFolderIsNamed(String size) throws Exception {
    List<String> ownMounts = List.of("unshare", "--map-root-user", "--mount");
    assumeTrue(new Command(ownMounts, "true").run().exitCode() == 0, "needs user namespaces");
    write(
        folder.resolve("in/a.log"),
        IntStream.range(0, 400_000).mapToObj(i -> i + "\n").collect(Collectors.joining()));
    Path small = Files.createDirectory(folder.resolve("small"));
    String script = "mount -t tmpfs -o size=$0 tmpfs \"$TMPDIR\" && exec \"$@\"";

    assertRefused(
        new Command(ownMounts, "sh", "-c", script, size, LAUNCHER, "run", "wordcount", "in", "out")
            .in(folder)
            .with("TMPDIR", small),
        "seems to be full. Temporary files go to " + small,
        "-D hadoop.tmp.dir=");
  }

  @Test
  void theSummaryHasTheTrueSizeOfManySmallFiles() throws Exception {
    for (int i = 1; i < 40; i++) {
      write(folder.resolve("in/deep/" + i), TEXT);
    }
    write(folder.resolve("in/_hidden"), TEXT);

    assertContains(run("in", "out").run().succeeded(), ": " + 40 * TEXT.length() + " B at");
  }
}
