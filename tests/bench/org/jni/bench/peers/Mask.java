package org.jni.bench.peers;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Hides e-mail addresses and card numbers. */
final class Mask extends Mapper<LongWritable, Text, NullWritable, Text> {
  // Java's \b counts letters beyond ASCII as part of a word, hence the look-arounds.
  private static final Pattern SECRET =
      Pattern.compile(
          "[A-Za-z0-9._%+-]++(@)[A-Za-z0-9-]+(?:\\.[A-Za-z0-9-]+)+"
              + "|(?<!\\w)[0-9](?:[ -]?[0-9]){12,18}(?!\\w)");

  private final Matcher secrets = SECRET.matcher("");
  private final StringBuilder builder = new StringBuilder();

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    if (secrets.reset(line.toString()).find()) {
      builder.setLength(0);
      do {
        secrets.appendReplacement(builder, secrets.start(1) < 0 ? "[card]" : "[email]");
      } while (secrets.find());
      line.set(secrets.appendTail(builder).toString());
    }
    context.write(NullWritable.get(), line);
  }
}
