package org.jni.tests.local;

/** The direct routes, each with a counter of the tasks that took it. */
enum Route {
  READ("BLOCK_READ_TASKS"),
  SORT("NATIVE_SORT_TASKS"),
  MERGE("NATIVE_MERGE_TASKS"),
  GROUP("RAW_REDUCE_TASKS"),
  WRITE("BLOCK_WRITE_TASKS");

  static final Route[] ALL = values();

  final String counter;

  Route(String counter) {
    this.counter = counter;
  }
}
