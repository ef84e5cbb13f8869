package org.jni.tests.launcher;

import static org.jni.tests.deploy.Command.assertContains;
import static org.jni.tests.launcher.Launchers.PACKAGE;
import static org.jni.tests.launcher.Launchers.launcher;
import static org.jni.tests.launcher.Launchers.namesIn;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The package holds what its pages speak of. */
class PackageTest {
  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(PACKAGE.resolve("docs"))) {
      return Stream.concat(docs, namesIn(PACKAGE).stream().map(PACKAGE::resolve))
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  private static List<String> findAll(String regex, Path page) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(page))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Test
  void everyLinkLeadsToAFile() throws Exception {
    List<Path> targets = new ArrayList<>();
    for (Path page : pages()) {
      findAll("]\\(([\\w./-]+)[#)]", page).forEach(link -> targets.add(page.resolveSibling(link)));
    }

    assertTrue(targets.stream().anyMatch(target -> target.endsWith("wordcount.rs")));
    assertEquals(List.of(), targets.stream().filter(Files::notExists).toList());
  }

  @Test
  void theLauncherKnowsEverySettingOfTheReference() throws Exception {
    TreeSet<String> names =
        new TreeSet<>(findAll("`(rust\\.[a-z.]+)`", PACKAGE.resolve("docs/settings.md")));
    assertFalse(names.isEmpty());

    for (String name : names) {
      assertContains(launcher("list", "-D" + name + "x=1").run().failed(), "mean " + name + "?");
    }
  }

  @Test
  @Tag("portable")
  void theMavenRepositoryHasTheWrapperWithSourcesAndJavadoc() throws Exception {
    String version = launcher("--version").run().succeeded().strip().split(" ")[1];
    Path artifact = PACKAGE.resolve("share/maven/org/jni/hadoop-jni/" + version);
    String name = "hadoop-jni-" + version;

    assertContains(
        namesIn(artifact).toString(), name + ".pom", name + "-sources.jar", name + "-javadoc.jar");
    assertEquals(
        -1, Files.mismatch(PACKAGE.resolve("lib/hadoop-jni.jar"), artifact.resolve(name + ".jar")));
  }
}
