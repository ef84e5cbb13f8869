package org.jni.internal.sort;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jni.internal.bridge.MergeInputs;

/**
 * The inputs of a merge. Rust holds this object, so it must not hold the merge's handle, or neither
 * would be collected.
 */
final class Runs implements MergeInputs {
  final List<InputStream> streams = new ArrayList<>();
  final List<Long> sizes = new ArrayList<>();
  final List<FrameReader> takenBack = new ArrayList<>();

  @Override
  public int count() {
    return streams.size();
  }

  @Override
  public InputStream stream(int input) {
    return streams.get(input);
  }

  @Override
  public long size(int input) {
    return sizes.get(input);
  }

  @Override
  public void takeBack(int input, byte[] frames) {
    InputStream rest = streams.get(input);
    takenBack.add(
        rest instanceof HeapRun.Frames
            ? ((HeapRun.Frames) rest).inPlace(frames.length)
            : new FrameReader(frames, 0, frames.length, rest));
  }
}
