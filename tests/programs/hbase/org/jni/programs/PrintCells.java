package org.jni.programs;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.io.hfile.HFile;
import org.apache.hadoop.hbase.io.hfile.HFileScanner;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * {@code PrintCells IN OUT} writes each HFile of a bulk load as text, named by its first row. The
 * HFiles themselves have random names, and hold the time.
 */
public final class PrintCells {
  private PrintCells() {}

  public static void main(String[] args) throws IOException {
    Configuration conf = HBaseConfiguration.create();
    FileSystem files = FileSystem.getLocal(conf);
    java.nio.file.Path folder = Files.createDirectories(java.nio.file.Path.of(args[1]));
    for (FileStatus file : files.listStatus(new Path(args[0], BulkLoad.FAMILY))) {
      try (HFile.Reader reader = HFile.createReader(files, file.getPath(), conf);
          HFileScanner cells = reader.getScanner(conf, false, false)) {
        String firstRow = Bytes.toString(reader.getFirstRowKey().orElseThrow());
        try (PrintWriter out =
            new PrintWriter(folder.resolve(firstRow).toFile(), StandardCharsets.UTF_8)) {
          for (boolean more = cells.seekTo(); more; more = cells.next()) {
            out.println(CellUtil.toString(cells.getCell(), true));
          }
        }
      }
    }
  }
}
