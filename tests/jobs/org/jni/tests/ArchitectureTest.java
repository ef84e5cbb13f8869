package org.jni.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.hadoop.classification.InterfaceAudience;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The packages of the jar are what docs/architecture.md says. */
class ArchitectureTest {
  /** From the top down. Packages on one level do not use each other. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("launcher"),
          List.of("", "pipes"),
          List.of("internal.pipes"),
          List.of("internal.job"),
          List.of("internal.task"),
          List.of("internal.read", "internal.sort", "internal.write"),
          List.of("internal.bridge"),
          List.of("internal.load"));

  private static JavaClasses jar;

  @BeforeAll
  static void readJar() throws IOException {
    try (JarFile file = new JarFile(System.getProperty("test.package") + "/lib/hadoop-jni.jar")) {
      jar = new ClassFileImporter().importJar(file);
    }
  }

  @Test
  void dependenciesPointDown() {
    LayeredArchitecture rule = layeredArchitecture().consideringOnlyDependenciesInLayers();
    List<String> above = new ArrayList<>();
    for (List<String> level : LEVELS) {
      List<String> names =
          level.stream().map(name -> ("org.jni." + name).replaceAll("\\.$", "")).toList();
      for (String name : names) {
        var layer = rule.layer(name).definedBy(name).whereLayer(name);
        rule =
            above.isEmpty()
                ? layer.mayNotBeAccessedByAnyLayer()
                : layer.mayOnlyBeAccessedByLayers(above.toArray(String[]::new));
      }
      above.addAll(names);
    }
    rule.ensureAllClassesAreContainedInArchitecture().check(jar);
  }

  @Test
  void internalClassesSaySo() {
    classes()
        .that()
        .resideInAPackage("org.jni.internal..")
        .and()
        .arePublic()
        .and()
        .areTopLevelClasses()
        .should()
        .beAnnotatedWith(InterfaceAudience.Private.class)
        .check(jar);
  }

  @Test
  void theManualNamesEveryOtherClassOfTheWrapper() throws IOException {
    StringBuilder manual = new StringBuilder();
    try (Stream<Path> pages = Files.list(Path.of(System.getProperty("test.root"), "docs"))) {
      for (Path page : pages.filter(file -> file.toString().endsWith(".md")).toList()) {
        manual.append(page.endsWith("architecture.md") ? "" : Files.readString(page));
      }
    }
    for (JavaClass type : jar) {
      if (type.getName().matches("org\\.jni\\.(pipes\\.)?[A-Z]\\w+")) {
        assertTrue(manual.indexOf(type.getSimpleName()) >= 0, type.getName());
      }
    }
  }
}
