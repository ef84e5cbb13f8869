package org.jni.tests.launcher;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.LAUNCHER;
import static org.jni.tests.launcher.Launchers.PACKAGE;
import static org.jni.tests.launcher.Launchers.firstPart;
import static org.jni.tests.launcher.Launchers.inCrate;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.jni.tests.launcher.Launchers.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's crate, wherever it goes. */
class CrateTest {
  private static final String COPY = "third-party/hadoop-jni";

  /** As release 0.1.0 wrote it, but with its package gone, and without overflow checks. */
  private static final String OLD_MANIFEST =
      """
      [package]
      name = "old"
      version = "0.1.0"
      edition = "2024"

      [lib]
      name = "JNITest"                # Hadoop's tasks look for libJNITest.so.
      crate-type = ["cdylib", "rlib"]

      [dependencies]
      hadoop-jni = { path = "/gone/my tools/hadoop-jni/share/rust/hadoop-jni" }

      [lints.rust]
      non_snake_case = "allow"

      [workspace]
      """;

  private static final String SUM =
      """
      #![forbid(unsafe_code)]
      use hadoop_jni::{Job, Output, Result, Text};

      fn number(_: i64, line: &Text, out: &mut Output<i64, i64>) -> Result<()> {
          out.emit(0, line.parse::<i64>()?)
      }

      hadoop_jni::export! { job "sum" => Job::map(number).fold(|sum, n| *sum += n) }
      """;

  @TempDir Path folder;

  private Path newCrate() throws Exception {
    launcher("new", "tags").in(folder).run().succeeded();
    return folder.resolve("tags");
  }

  @Test
  @Tag("slow")
  void aColleaguesCloneRunsFromAnyOfItsFolders() throws Exception {
    Path crate = newCrate();
    assertFalse(Files.readString(crate.resolve("Cargo.toml")).contains(PACKAGE.toString()));
    String commit = "git init && git add . && git -c user.name=a -c user.email=a@b commit -m a";
    new Command("sh", "-c", commit).in(crate).run().succeeded();
    Path clone = folder.resolve("a \"clone\" of ü");
    new Command("git", "clone", crate, clone).run().succeeded();
    Files.move(crate, folder.resolve("moved"));
    write(clone.resolve("src/posts"), "#Rust");

    String output =
        inCrate(clone.resolve("src"), LAUNCHER, "run", "tags", "posts", "out").run().succeeded();

    assertEquals("#rust\t1\n", firstPart(clone.resolve("src/out")));
    assertContains(output, clone.toRealPath().resolve(COPY));
    assertFalse(output.contains("warning"), output);
  }

  @Test
  @Tag("slow")
  void anOldCrateIsUpgradedAndItsSumsDoNotWrap() throws Exception {
    write(folder.resolve("Cargo.toml"), OLD_MANIFEST);
    write(folder.resolve("src/lib.rs"), SUM);
    Files.copy(PACKAGE.resolve("share/rust/template/Cargo.lock"), folder.resolve("Cargo.lock"));
    write(folder.resolve("numbers"), Long.MAX_VALUE + "\n1\n");

    inCrate(folder, LAUNCHER, "upgrade").run().succeeded();

    assertContains(
        Files.readString(folder.resolve("Cargo.toml")),
        "hadoop-jni = { path = \"" + COPY + "\" }",
        "exclude = [\"" + COPY + "\"]",
        "# Hadoop's tasks");
    assertContains(
        inCrate(folder, "cargo", "build", "--release", "--locked").run().succeeded(),
        "Add `overflow-checks = true` under [profile.release.package.old]");
    String output = inCrate(folder, LAUNCHER, "run", "sum", "numbers", "out").run().failed();
    assertContains(output, "attempt to add with overflow");
    assertFalse(output.contains("overflow-checks"), output);
  }

  @Test
  void anUpgradeReplacesTheCopyAndNothingElse() throws Exception {
    Path crate = newCrate();
    String manifest = Files.readString(crate.resolve("Cargo.toml"));
    Path obsolete = write(crate.resolve(COPY + "/src/obsolete.rs"), "");
    Path changed = write(crate.resolve(COPY + "/src/lib.rs"), "");

    inCrate(crate.resolve("src"), LAUNCHER, "upgrade").run().succeeded();

    assertFalse(Files.exists(obsolete));
    assertEquals(-1, Files.mismatch(PACKAGE.resolve("share/rust/hadoop-jni/src/lib.rs"), changed));
    assertEquals(manifest, Files.readString(crate.resolve("Cargo.toml")));
  }

  @Test
  void anUpgradeLeavesAnUnknownDependencyAlone() throws Exception {
    write(folder.resolve("Cargo.toml"), OLD_MANIFEST.replace("share/rust", "fork"));

    assertContains(inCrate(folder, LAUNCHER, "upgrade").run().failed(), "make the dependency");

    assertEquals(List.of("Cargo.toml"), Launchers.namesIn(folder));
  }

  @Test
  void aCrateInASharedParentIsNotBuilt() throws Exception {
    Path crate = newCrate();
    Files.setPosixFilePermissions(crate, PosixFilePermissions.fromString("rwxrwxrwx"));

    String output = inCrate(crate.resolve("src"), LAUNCHER, "list").run().failed();

    assertContains(output, "will not build the crate in " + crate.toRealPath());
  }

  @Test
  void aCrateThatOnlyMentionsTheLibraryIsNotBuilt() throws Exception {
    write(folder.resolve("Cargo.toml"), "[package]\nname = 'other'\nedition = '2024' # JNITest\n");
    write(folder.resolve("src/lib.rs"), "not Rust");

    assertContains(inCrate(folder, LAUNCHER, "list").run().succeeded(), "wordcount");
  }
}
