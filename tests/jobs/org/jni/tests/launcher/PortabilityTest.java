package org.jni.tests.launcher;

import static org.jni.tests.launcher.Launchers.PACKAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.DataInputStream;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.jni.JNITest;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the package of scripts/package asks of a node. */
@Tag("portable")
class PortabilityTest {
  private static final String LIBRARY = "lib/native/libJNITest.so";
  private static final String PIPES = "libexec/hadoop-jni-pipes";
  private static final int JAVA_8 = 52;

  private static String readelf(String option, String file) throws Exception {
    return new Command("readelf", "--wide", option, PACKAGE.resolve(file)).run().succeeded();
  }

  /** The first group of each match, of which there must be one at least. */
  private static List<String> findAll(String regex, String text) {
    List<String> found =
        Pattern.compile(regex).matcher(text).results().map(m -> m.group(1)).toList();
    assertFalse(found.isEmpty(), text);
    return found;
  }

  private static void assertAllMatch(String regex, List<String> texts) {
    assertEquals(List.of(), texts.stream().filter(text -> !text.matches(regex)).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {LIBRARY, PIPES})
  void needsNothingNewerThanGlibc217(String file) throws Exception {
    List<String> versions = findAll("Name: (\\S+) +Flags", readelf("--version-info", file));

    assertAllMatch("GLIBC_2\\.(\\d|1[0-7])(\\.\\d+)?", versions);
    // A function that glibc 2.17 lacks is linked without a version.
    assertAllMatch(".*@GLIBC_.*", findAll("GLOBAL +\\w+ +UND (\\S+)", readelf("--dyn-syms", file)));
  }

  @ParameterizedTest
  @ValueSource(strings = {LIBRARY, PIPES})
  void needsNoLibraryButGlibc(String file) throws Exception {
    List<String> needed = findAll("\\(NEEDED\\).*\\[(.*)]", readelf("--dynamic", file));

    assertAllMatch("(libc|libm|libdl|libpthread|librt|libutil|ld-linux-.*)\\.so\\.\\d", needed);
  }

  @Test
  void theLibraryTakesNoStaticThreadLocalStorage() throws Exception {
    assertFalse(readelf("--dynamic", LIBRARY).contains("STATIC_TLS"));
    assertFalse(readelf("--relocs", LIBRARY).matches("(?s).*_(TPOFF|TLS_TPREL)64.*"));
  }

  @Test
  void theLibraryExportsTheNativeMethodsOfJniTestAndNothingElse() throws Exception {
    List<String> exports =
        findAll("(?:GLOBAL|WEAK) +\\w+ +\\d+ (\\S+)", readelf("--dyn-syms", LIBRARY));

    List<String> natives =
        Arrays.stream(JNITest.class.getDeclaredMethods())
            .filter(method -> Modifier.isNative(method.getModifiers()))
            .map(method -> "Java_org_jni_JNITest_" + method.getName())
            .toList();
    assertEquals(List.of(), exports.stream().filter(name -> !natives.contains(name)).toList());
  }

  @Test
  void theWrapperIsJava8Bytecode() throws Exception {
    try (JarFile jar = new JarFile(PACKAGE.resolve("lib/hadoop-jni.jar").toFile())) {
      List<JarEntry> classes = Collections.list(jar.entries());
      classes.removeIf(entry -> !entry.getName().endsWith(".class"));
      assertFalse(classes.isEmpty());
      for (JarEntry entry : classes) {
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
          in.skipNBytes(6);
          assertEquals(JAVA_8, in.readUnsignedShort(), entry.getName());
        }
      }
    }
  }
}
