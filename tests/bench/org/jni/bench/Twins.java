package org.jni.bench;

import java.util.Arrays;
import org.jni.bench.peers.Peer;

/** A job that uses Rust, and the same job in Java, on the same inputs. */
record Twins(String name, String title, Contender rust, Contender java, Input... inputs) {
  Twins with(String... settings) {
    return new Twins(name, title, rust.with(settings), java.with(settings), inputs);
  }

  Twins small() {
    Input[] small = Arrays.stream(inputs).map(Input::small).toArray(Input[]::new);
    return new Twins(name, title, rust, java, small);
  }

  Comparison compare() {
    return new Comparison(name, title, rust.on(inputs), "Java", java.on(inputs));
  }

  Comparison compareAboveIdle() {
    return compare().above(Contender.java(Peer.IDLE).on(inputs));
  }
}
