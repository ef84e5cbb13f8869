package org.jni.bench;

import java.nio.file.Path;

/** The files that trials use: the checkout's builds, the inputs, and a folder for scratch. */
record Workspace(Path root, Inputs inputs) {
  Path scratch() {
    return root.resolve("build/bench/scratch");
  }

  Path library(Contender.Library library) {
    String name = library == Contender.Library.STOCK ? "JNITest" : "peers";
    return root.resolve("target/release").resolve(System.mapLibraryName(name));
  }

  Path pipesExecutable(Contender.Library library) {
    String name = library == Contender.Library.STOCK ? "hadoop-jni-pipes" : "peers-pipes";
    return root.resolve("target/release").resolve(name);
  }
}
