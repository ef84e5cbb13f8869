package org.jni.tests.local;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;

/** A user's own Writable, in an order that its bytes do not have. */
public final class Point implements WritableComparable<Point> {
  int x;
  int y;

  public Point() {}

  Point(int x, int y) {
    this.x = x;
    this.y = y;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(x);
    out.writeInt(y);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    x = in.readInt();
    y = in.readInt();
  }

  @Override
  public int compareTo(Point other) {
    return y != other.y ? Integer.compare(y, other.y) : Integer.compare(other.x, x);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Point point && compareTo(point) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * x + y;
  }

  @Override
  public String toString() {
    return x + "," + y;
  }
}
