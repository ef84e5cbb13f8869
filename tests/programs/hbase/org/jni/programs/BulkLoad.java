package org.jni.programs;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.Tag;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.mapreduce.CellCreator;
import org.apache.hadoop.hbase.mapreduce.HFileOutputFormat2;
import org.apache.hadoop.hbase.mapreduce.VisibilityExpressionResolver;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** {@code BulkLoad IN OUT} writes orders as the HFiles of a table with a row for each customer. */
public final class BulkLoad {
  static final String FAMILY = "orders";

  private static final TableName TABLE = TableName.valueOf("customers");
  private static final byte[][] REGION_STARTS = Bytes.toByteArrays(new String[] {"", "c2", "c6"});

  private BulkLoad() {}

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(settingsWithoutServers(), "bulk load");
    job.setJarByClass(BulkLoad.class);
    job.setMapperClass(OrderMapper.class);
    job.setMapOutputKeyClass(ImmutableBytesWritable.class);
    job.setMapOutputValueClass(Put.class);
    FileInputFormat.addInputPath(job, new Path(args[0], "orders"));
    HFileOutputFormat2.setOutputPath(job, new Path(args[1]));
    TableDescriptor table =
        TableDescriptorBuilder.newBuilder(TABLE)
            .setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY))
            .build();
    HFileOutputFormat2.configureIncrementalLoad(job, table, regions());
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }

  /** By default the reducers ask HBase's servers for visibility labels, and where regions live. */
  private static Configuration settingsWithoutServers() {
    Configuration conf = HBaseConfiguration.create();
    conf.set("hbase.fs.tmp.dir", System.getProperty("java.io.tmpdir"));
    conf.set(CellCreator.VISIBILITY_EXP_RESOLVER_CLASS, NoLabels.class.getName());
    conf.setBoolean(HFileOutputFormat2.LOCALITY_SENSITIVE_CONF_KEY, false);
    // Any other attempt to connect fails, and cannot reach a developer's own HBase.
    conf.set("hbase.client.connection.impl", "none");
    return conf;
  }

  /** Gives the two answers that a bulk load wants from a running HBase. */
  private static RegionLocator regions() {
    InvocationHandler answers =
        (locator, method, arguments) ->
            switch (method.getName()) {
              case "getName" -> TABLE;
              case "getStartKeys" -> REGION_STARTS;
              default -> throw new UnsupportedOperationException(method.getName());
            };
    Class<?>[] type = {RegionLocator.class};
    return (RegionLocator) Proxy.newProxyInstance(type[0].getClassLoader(), type, answers);
  }

  static final class NoLabels extends Configured implements VisibilityExpressionResolver {
    @Override
    public void init() {}

    @Override
    public List<Tag> createVisibilityExpTags(String expression) {
      return List.of();
    }
  }

  static final class OrderMapper extends Mapper<LongWritable, Text, ImmutableBytesWritable, Put> {
    private final byte[] family = Bytes.toBytes(FAMILY);

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] order = line.toString().split("\t", 3);
      byte[] customer = Bytes.toBytes(order[1]);
      long timestamp = Long.parseLong(order[0]);
      Put put = new Put(customer, timestamp);
      put.addColumn(family, Bytes.toBytes(order[0]), Bytes.toBytes(order[2]));
      context.write(new ImmutableBytesWritable(customer), put);
    }
  }
}
