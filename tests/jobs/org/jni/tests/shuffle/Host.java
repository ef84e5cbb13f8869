package org.jni.tests.shuffle;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import javax.crypto.SecretKey;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.security.SecureShuffleUtils;
import org.apache.hadoop.mapreduce.security.token.JobTokenSecretManager;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleHeader;

/** A NodeManager's shuffle service, on the loopback interface. */
final class Host implements AutoCloseable {
  static final SecretKey SECRET = JobTokenSecretManager.createSecretKey(new byte[20]);

  /** One map's output for the reducer. */
  record Segment(byte[] stored, long rawLength) {}

  /** Gives the bytes to send after a segment's header. Fewer than were stored end the response. */
  interface Delivery {
    byte[] of(int map, byte[] stored);
  }

  volatile Delivery delivery = (map, stored) -> stored;

  private final List<Segment> segments;
  private final HttpServer server;

  Host(List<Segment> segments) throws IOException {
    this.segments = segments;
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/mapOutput", this::answer);
    server.start();
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String hash = exchange.getRequestHeaders().getFirst(SecureShuffleUtils.HTTP_HEADER_URL_HASH);
    Map.of(
            SecureShuffleUtils.HTTP_HEADER_REPLY_URL_HASH,
                SecureShuffleUtils.hashFromString(hash, SECRET),
            ShuffleHeader.HTTP_HEADER_NAME, ShuffleHeader.DEFAULT_HTTP_HEADER_NAME,
            ShuffleHeader.HTTP_HEADER_VERSION, ShuffleHeader.DEFAULT_HTTP_HEADER_VERSION)
        .forEach(exchange.getResponseHeaders()::set);
    exchange.sendResponseHeaders(200, 0);
    try (DataOutputStream body = new DataOutputStream(exchange.getResponseBody())) {
      for (String attempt : exchange.getRequestURI().getQuery().split("map=")[1].split(",")) {
        int map = TaskAttemptID.forName(attempt).getTaskID().getId();
        Segment segment = segments.get(map);
        new ShuffleHeader(attempt, segment.stored.length, segment.rawLength, 0).write(body);
        body.flush();
        byte[] sent = delivery.of(map, segment.stored);
        body.write(sent);
        if (sent.length < segment.stored.length) {
          return;
        }
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
