package org.jni.internal.task;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.classification.InterfaceAudience;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.jni.internal.bridge.JobInfo;
import org.jni.internal.bridge.Types;
import org.jni.internal.read.Inputs;

/** Checks that a Rust job fits the Java classes around it. */
@InterfaceAudience.Private
public final class TypeCheck {
  private TypeCheck() {}

  public static void checkMapper(Configuration conf, JobInfo job) {
    for (Map.Entry<String, Class<?>> input : Inputs.formats(conf)) {
      Types reads = job.inputTypes(input.getKey());
      Class<?>[] given = typeArguments(input.getValue(), InputFormat.class);
      Class<?> misfit = misfit(reads, given[0], given[1], conf);
      if (misfit != null) {
        throw reads.refuse(job.name, misfit, input.getValue().getSimpleName());
      }
    }
    if (Fronts.reducers(conf) == 0) {
      return;
    }
    requireShuffleTypes(conf, job);
    for (String step :
        Arrays.asList(MRJobConfig.COMBINE_CLASS_ATTR, MRJobConfig.REDUCE_CLASS_ATTR)) {
      requireFit(conf, job, conf.getClass(step, Reducer.class), Reducer.class, 0);
    }
  }

  public static void checkReducer(Configuration conf, JobInfo job, boolean isTasksOwn) {
    requireShuffleTypes(conf, job);
    if (job.orders && conf.get(MRJobConfig.KEY_COMPARATOR) == null) {
      throw new IllegalArgumentException(
          "Rust job "
              + job.name
              + " has struct keys, which Hadoop would sort by their bytes. Call"
              + " RustJob.configureReducer first");
    }
    if (!isTasksOwn) {
      return;
    }
    requireFit(conf, job, conf.getClass(MRJobConfig.MAP_CLASS_ATTR, Mapper.class), Mapper.class, 2);
    requireOutputTypes(conf, job, job.outputTypes);
    if (job.groups && Fronts.reducers(conf) > 1 && RustPartitioner.isHashing(conf)) {
      throw new IllegalArgumentException(
          "Rust job "
              + job.name
              + " groups by a part of its key, which HashPartitioner would split");
    }
  }

  public static void requireOutputTypes(Configuration conf, JobInfo job, Types written) {
    JobConf settings = Fronts.jobConf(conf);
    require(job, "writes", written, settings.getOutputKeyClass(), settings.getOutputValueClass());
  }

  private static void requireShuffleTypes(Configuration conf, JobInfo job) {
    JobConf settings = Fronts.jobConf(conf);
    require(
        job,
        "shuffles",
        job.shuffleTypes,
        settings.getMapOutputKeyClass(),
        settings.getMapOutputValueClass());
  }

  private static void require(JobInfo job, String verb, Types has, Class<?> key, Class<?> value) {
    if (!has.key.equals(key.getName()) || !has.value.equals(value.getName())) {
      throw mismatch(job, verb, has, "the job's classes are", key, value);
    }
  }

  /** The shuffle's types must fit two type arguments of a Java step, from number {@code first}. */
  private static void requireFit(
      Configuration conf, JobInfo job, Class<?> step, Class<?> base, int first) {
    Class<?>[] declared = typeArguments(step, base);
    Class<?> key = declared[first];
    Class<?> value = declared[first + 1];
    if (misfit(job.shuffleTypes, key, value, conf) != null) {
      throw mismatch(job, "shuffles", job.shuffleTypes, step.getName() + " has", key, value);
    }
  }

  private static IllegalArgumentException mismatch(
      JobInfo job, String verb, Types has, String other, Class<?> key, Class<?> value) {
    Types given = new Types(key, value);
    return new IllegalArgumentException(
        String.format("Rust job %s %s %s, but %s %s", job.name, verb, has, other, given));
  }

  /** The first of the declared classes that cannot be Rust's, or null. */
  private static Class<?> misfit(Types rust, Class<?> key, Class<?> value, Configuration conf) {
    if (!fits(rust.key, key, conf)) {
      return key;
    }
    return fits(rust.value, value, conf) ? null : value;
  }

  private static boolean fits(String rust, Class<?> declared, Configuration conf) {
    Class<?> type = Types.load(rust, conf);
    return rust.equals(Types.ANY)
        || declared.isAssignableFrom(type)
        || type.isAssignableFrom(declared);
  }

  /** The type arguments that {@code type} gives its superclass {@code base}; Object where open. */
  private static Class<?>[] typeArguments(Class<?> type, Class<?> base) {
    Class<?>[] known = open(type);
    for (Class<?> current = type; current != base; current = current.getSuperclass()) {
      List<Type> variables = Arrays.asList(current.getTypeParameters());
      Class<?>[] inherited = open(current.getSuperclass());
      if (current.getGenericSuperclass() instanceof ParameterizedType) {
        Type[] given =
            ((ParameterizedType) current.getGenericSuperclass()).getActualTypeArguments();
        for (int i = 0; i < given.length; i++) {
          if (given[i] instanceof Class) {
            inherited[i] = (Class<?>) given[i];
          } else if (variables.contains(given[i])) {
            inherited[i] = known[variables.indexOf(given[i])];
          }
        }
      }
      known = inherited;
    }
    return known;
  }

  private static Class<?>[] open(Class<?> type) {
    Class<?>[] arguments = new Class<?>[type.getTypeParameters().length];
    Arrays.fill(arguments, Object.class);
    return arguments;
  }
}
