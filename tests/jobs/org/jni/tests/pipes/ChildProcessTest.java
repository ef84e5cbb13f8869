package org.jni.tests.pipes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jni.tests.deploy.Command.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jni.tests.deploy.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The executable, under a parent that misbehaves as Hadoop cannot be made to. */
@Timeout(120)
class ChildProcessTest {
  static final Path STOCK = Path.of(System.getProperty("test.package"), "libexec/hadoop-jni-pipes");

  private static final int MAP_ITEM = 4;
  private static final int CLOSE = 8;
  private static final int ABORT = 9;
  private static final int AUTHENTICATE = 10;
  private static final String DONE = String.valueOf((char) 54);
  private static final String OFFSET = "\0".repeat(8);

  /** A word count's map task, up to its first record. Numbers are vints, and strings are fields. */
  private static final List<Object> OPENING =
      List.of(
          List.of(0, 0),
          List.of(
              1, 4, "rust.pipes.job", "wordcount", "mapreduce.pipes.isjavarecordwriter", "true"),
          List.of(3, "", 1, 1),
          List.of(2, LongWritable.class.getName(), Text.class.getName()));

  @TempDir Path folder;
  private String secret = "secret";
  private String algorithm = "HmacSHA1";
  private char separator = '_';
  private boolean parentDies;

  private record Ending(int exitCode, String sent, String log) {
    void assertFailed(String reason) {
      assertEquals(1, exitCode, log);
      assertContains(log, reason);
      assertFalse(sent.endsWith(DONE), sent);
    }
  }

  @Test
  void runByHandItSaysWhatItIs() throws Exception {
    assertContains(new Command(STOCK).run().failed(), "Hadoop Pipes executable", "wordcount");
  }

  @ParameterizedTest
  @ValueSource(chars = {'_', '.'})
  void itReadsBothSpellingsOfItsVariables(char spelling) throws Exception {
    separator = spelling;
    Ending ending = talk(MAP_ITEM, OFFSET, "word word", CLOSE);
    assertEquals(0, ending.exitCode, ending.log);
    assertContains(ending.sent, "pKxGLywEc1J8Y9YNcYo5b8/i2Nk=", "\4word\10\0\0\0\0\0\0\0\2");
    assertTrue(ending.sent.endsWith(DONE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MD5",
        "SHA224",
        "SHA256",
        "SHA384",
        "SHA512",
        "SHA512/224",
        "SHA512/256",
        "SHA3-224",
        "SHA3-256",
        "SHA3-384",
        "SHA3-512"
      })
  void itAnswersWithTheParentsAlgorithm(String hash) throws Exception {
    algorithm = "Hmac" + hash;
    Ending ending = talk(CLOSE);
    assertEquals(0, ending.exitCode, ending.log);
    assertContains(ending.sent, digest(digest("1234")));
  }

  @Test
  void aWrongDigestGetsNoAnswer() throws Exception {
    secret = "another";
    Ending ending = talk();
    ending.assertFailed("authentication failed");
    assertEquals("", ending.sent);
  }

  @Test
  void aParentThatDiesInARecord() throws Exception {
    parentDies = true;
    talk(MAP_ITEM, OFFSET, 100, 1, 2).assertFailed("the parent closed the connection");
  }

  @Test
  void anUnknownMessageOrAnAbort() throws Exception {
    talk(42).assertFailed("unexpected Pipes message 42");
    talk(MAP_ITEM, OFFSET, "word", ABORT).assertFailed("Hadoop aborted the task");
  }

  @ParameterizedTest
  @ValueSource(longs = {-1, Integer.MAX_VALUE, Long.MAX_VALUE})
  void anAbsurdLengthIsNotAwaited(long length) throws Exception {
    talk(MAP_ITEM, length).assertFailed("gives the size " + length);
  }

  private Ending talk(Object... rest) throws Exception {
    Path log = Files.createTempFile(folder, "child", ".log");
    Path secretFile = Files.writeString(folder.resolve("secret"), secret);
    ProcessBuilder builder = new ProcessBuilder(STOCK.toString()).redirectError(log.toFile());
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      set(builder, "mapreduce.pipes.command.port", server.getLocalPort());
      set(builder, "hadoop.pipes.shared.secret.location", secretFile);
      Process child = builder.start();
      server.setSoTimeout(60_000);
      try (Socket socket = server.accept();
          DataOutputBuffer messages = new DataOutputBuffer()) {
        write(List.of(AUTHENTICATE, digest("1234"), "1234", OPENING, List.of(rest)), messages);
        messages.writeTo(socket.getOutputStream());
        if (parentDies) {
          socket.shutdownOutput();
        }
        assertTrue(child.waitFor(30, TimeUnit.SECONDS), "The child hangs");
        String sent = new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        return new Ending(child.exitValue(), sent, Files.readString(log));
      } finally {
        child.destroyForcibly();
      }
    }
  }

  private String digest(String message) throws Exception {
    Mac mac = Mac.getInstance(algorithm);
    mac.init(new SecretKeySpec("secret".getBytes(ISO_8859_1), algorithm));
    return Base64.getEncoder().encodeToString(mac.doFinal(message.getBytes(ISO_8859_1)));
  }

  private void set(ProcessBuilder builder, String dotted, Object value) {
    builder.environment().put(dotted.replace('.', separator), value.toString());
  }

  private static void write(Object item, DataOutputStream out) throws IOException {
    if (item instanceof List<?> items) {
      for (Object each : items) {
        write(each, out);
      }
    } else if (item instanceof Number number) {
      WritableUtils.writeVLong(out, number.longValue());
    } else {
      Text.writeString(out, (String) item);
    }
  }
}
