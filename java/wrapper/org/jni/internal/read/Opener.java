package org.jni.internal.read;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.functional.FutureIO;

/** Opens files as Hadoop's line reader does, but looks through the settings only once. */
final class Opener {
  final CompressionCodecFactory codecs;
  private final Configuration conf;
  private final Map<String, String> optional;
  private final Map<String, String> mandatory;

  Opener(Configuration conf) {
    this.conf = conf;
    codecs = new CompressionCodecFactory(conf);
    optional = conf.getPropsWithPrefix(MRJobConfig.INPUT_FILE_OPTION_PREFIX);
    mandatory = conf.getPropsWithPrefix(MRJobConfig.INPUT_FILE_MANDATORY_PREFIX);
  }

  FSDataInputStream open(FileSplit split) throws IOException {
    FutureDataInputStreamBuilder file =
        split.getPath().getFileSystem(conf).openFile(split.getPath());
    file.opt("fs.option.openfile.split.start", Long.toString(split.getStart()));
    file.opt("fs.option.openfile.split.end", Long.toString(split.getStart() + split.getLength()));
    optional.forEach(file::opt);
    mandatory.forEach(file::must);
    return FutureIO.awaitFuture(file.build());
  }
}
