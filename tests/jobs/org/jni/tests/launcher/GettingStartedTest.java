package org.jni.tests.launcher;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.CARGO_TARGET;
import static org.jni.tests.launcher.Launchers.COUNTS;
import static org.jni.tests.launcher.Launchers.LAUNCHER;
import static org.jni.tests.launcher.Launchers.PACKAGE;
import static org.jni.tests.launcher.Launchers.ROOT;
import static org.jni.tests.launcher.Launchers.TEXT;
import static org.jni.tests.launcher.Launchers.firstPart;
import static org.jni.tests.launcher.Launchers.inCrate;
import static org.jni.tests.launcher.Launchers.namesIn;
import static org.jni.tests.launcher.Launchers.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jni.tests.deploy.Cluster;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of docs/getting-started.md, outside the checkout. */
@Tag("slow")
@Tag("portable")
class GettingStartedTest {
  private static final String POSTS = "#Rust on #hadoop\n#rust\n";
  private static final String HASHTAGS = "#hadoop\t1\n#rust\t2\n";
  private static final String CALLS_A_LATER_GLIBC =
      """
      unsafe extern "C" { safe fn getentropy(buffer: usize, length: usize) -> i32; }
      #[unsafe(no_mangle)] extern "C" fn entry() -> i32 { getentropy(0, 0) }
      """;

  @TempDir Path folder;

  @Test
  void fromTheUnpackedPackageToTheCluster() throws Exception {
    Path unpacked = Files.createDirectory(folder.resolve("my tools"));
    Path archive = PACKAGE.resolveSibling("hadoop-jni.tar.gz");
    new Command("tar", "-xzf", archive).in(unpacked).run().succeeded();
    Path launcher = unpacked.resolve("hadoop-jni/bin/hadoop-jni");
    Path crate = createTestAndRun(launcher, "tags");

    Cluster cluster = Cluster.shared();
    String out = cluster.newPath();
    inCrate(crate, launcher, "run", "tags", cluster.upload(POSTS), out)
        .with("HADOOP_CONF_DIR", cluster.confDir())
        .run()
        .succeeded();
    assertEquals(List.of(HASHTAGS), cluster.parts(out));

    write(crate.resolve("src/lib.rs"), "fn broken() -> i64 { \"text\" }");
    String output = inCrate(crate, launcher, "run", "tags", "posts", "stale").run().failed();
    assertContains(output, "mismatched types", "hadoop-jni: cargo build failed");
    assertFalse(Files.exists(crate.resolve("stale")));
  }

  /** Clones what is committed, so it does not see the working tree's changes. */
  @Test
  void fromACloneToAJobOfOnesOwn() throws Exception {
    Path clone = folder.resolve("a clone");
    new Command("git", "clone", "--quiet", "file://" + ROOT, clone).run().succeeded();
    // This spares compiling the dependencies again. The clone's own sources are newer than it.
    Path target = Files.createDirectory(clone.resolve("target"));
    new Command("cp", "-a", ROOT.resolve("target/release"), target).run().succeeded();
    write(folder.resolve("text"), TEXT);

    assertContains(runScript(clone, "run", "wordcount", "text", "first"), "Building");
    assertFalse(runScript(clone, "run", "wordcount", "text", "second").contains("Building"));
    assertEquals(COUNTS, firstPart(folder.resolve("second")));

    createTestAndRun(clone.resolve("scripts/hadoop-jni"), "myjob");

    Path repository = folder.resolve("maven");
    runScript(clone, "gradle", "publishToMavenLocal", "-Dmaven.repo.local=" + repository);
    assertContains(
        namesIn(repository.resolve("org/jni/hadoop-jni/0.2.0")).toString(), "hadoop-jni-0.2.0.jar");
  }

  @Test
  void aCrateThatLinksCxxBecomesOneJarThatRunsOnYarn() throws Exception {
    new Command(LAUNCHER, "new", "anagrams").in(folder).run().succeeded();
    Path crate = folder.resolve("anagrams");
    new Command("cp", "-R", ROOT.resolve("tests/cpp-job") + "/.", crate).run().succeeded();
    Files.writeString(
        crate.resolve("Cargo.toml"),
        "[build-dependencies]\ncc = \"1\"\n",
        StandardOpenOption.APPEND);

    String host = inCrate(crate, LAUNCHER, "jar", "--host").run().succeeded();
    assertContains(
        host, "warning: a node may lack libstdc++.so.6 (CXXABI_", "a glibc older than 2.");
    assertAnagramsOnYarn(crate.resolve("target/anagrams.jar"));

    String portable = inCrate(crate, LAUNCHER, "jar").run().succeeded();
    assertContains(portable, "need glibc 2.17 and nothing else");
    assertFalse(portable.contains("warning: a node"), portable);
    assertAnagramsOnYarn(crate.resolve("target/anagrams.jar"));

    write(crate.resolve("src/lib.rs"), CALLS_A_LATER_GLIBC);
    assertContains(
        inCrate(crate, LAUNCHER, "jar").run().succeeded(),
        "a node may lack the symbol getentropy:");
  }

  private static void assertAnagramsOnYarn(Path jar) throws Exception {
    Cluster cluster = Cluster.shared();
    String in = cluster.upload("listen silent 42\ngoogle\n");
    String out = cluster.newPath();
    String output = cluster.hadoop("jar", jar, "run", "anagrams", in, out).run().succeeded();
    assertContains(output, "Submitted job_");
    assertEquals(List.of("eggloo\t1\neilnst\t2\n"), cluster.parts(out));
  }

  private Path createTestAndRun(Path launcher, String name) throws Exception {
    new Command(launcher, "new", name).in(folder).run().succeeded();
    Path crate = folder.resolve(name);
    String tests = inCrate(crate, "cargo", "test").run().succeeded();
    assertContains(tests, "2 passed");
    assertFalse(tests.contains("warning"), tests);

    write(crate.resolve("posts"), POSTS);
    inCrate(crate, launcher, "run", name, "posts", "out").run().succeeded();
    assertEquals(HASHTAGS, firstPart(crate.resolve("out")));
    return crate;
  }

  @Test
  void aJavaTeamsProjectBuildsFromThePackage() throws Exception {
    Path consumer = folder.resolve("count-hosts");
    new Command("cp", "-R", PACKAGE.resolve("share/java/consumer"), consumer).run().succeeded();
    new Command("cp", "-R", PACKAGE.resolve("share/maven"), consumer).run().succeeded();
    // Maven keeps what it fetches, and must take this build's wrapper.
    Path repository = ROOT.resolve("build/test-maven");
    new Command("rm", "-rf", repository.resolve("org/jni")).run().succeeded();
    String useRepository = "-Dmaven.repo.local=" + repository;

    inCrate(consumer.resolve("rust"), LAUNCHER, "upgrade").run().succeeded();
    inCrate(consumer.resolve("rust"), "cargo", "build", "--release").run().succeeded();
    String rustOutput = "-Drust.output=" + CARGO_TARGET.resolve("release");
    new Command("mvn", "--batch-mode", "--quiet", useRepository, rustOutput, "package")
        .in(consumer)
        .run()
        .succeeded();
    assertContains(
        Files.readString(
            consumer.resolve("target/surefire-reports/com.example.HostMapperTest.txt")),
        "Tests run: 1, Failures: 0");

    Cluster cluster = Cluster.shared();
    String in =
        cluster.upload("https://Example.com/a\nno link\nhttp://example.com:80\nftp://b.org/\n");
    String out = cluster.newPath();
    cluster.hadoop("jar", consumer.resolve("target/count-hosts.jar"), in, out).run().succeeded();
    assertEquals(List.of("b.org\t1\nexample.com\t2\n"), cluster.parts(out));
  }

  private String runScript(Path clone, String script, String... arguments) throws Exception {
    return new Command(clone.resolve("scripts").resolve(script), List.of(arguments))
        .in(folder)
        .with("GRADLE_OPTS", "-Dorg.gradle.daemon=false")
        .run()
        .succeeded();
  }
}
