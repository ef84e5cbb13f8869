package org.jni.tests.deploy;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;

/** A job that has run on a cluster, and what Hadoop recorded of it. */
record YarnJob(Cluster cluster, Command.Result result, String output, Job job) {
  private static final String FIXTURES = "rust.library=" + Artifacts.FIXTURES;
  private static final String UNTUNED = "rust.tune=false";

  /** Runs a job of the fixtures with the launcher, each split in a container of its own. */
  static YarnJob run(Cluster cluster, String name, String input, String... settings)
      throws Exception {
    return run(cluster, options(FIXTURES, UNTUNED), name, input, settings);
  }

  /** The same for the stock library. */
  static YarnJob runStock(Cluster cluster, String name, String input, String... settings)
      throws Exception {
    return run(cluster, options(UNTUNED), name, input, settings);
  }

  /** Runs a job of the fixtures, in the tasks that the wrapper chooses. */
  static YarnJob runTuned(Cluster cluster, String name, String input, String... settings)
      throws Exception {
    return run(cluster, options(FIXTURES), name, input, settings);
  }

  /** Runs Hadoop's own word count, changed by the settings, from a jar that holds the library. */
  static YarnJob runJava(Cluster cluster, Path folder, String input, String... settings)
      throws Exception {
    String output = cluster.newPath();
    Job job = Job.getInstance(cluster.configuration());
    job.setJar(Artifacts.fatJar(folder.resolve("job.jar"), Artifacts.LIBRARY).toString());
    Words.count(job, input, output);
    for (String setting : settings) {
      job.getConfiguration().set(setting.split("=")[0], setting.split("=", 2)[1]);
    }
    int exitCode = job.waitForCompletion(false) ? 0 : 1;
    return new YarnJob(
        cluster, new Command.Result(exitCode, job.getStatus().getFailureInfo()), output, job);
  }

  private static YarnJob run(
      Cluster cluster, List<String> library, String name, String input, String... settings)
      throws Exception {
    String output = cluster.newPath();
    Command.Result result =
        cluster
            .hadoop(
                "jar", Artifacts.WRAPPER, "run", library, options(settings), name, input, output)
            .run();
    Job job =
        new org.apache.hadoop.mapreduce.Cluster(cluster.configuration())
            .getJob(idIn(result.output()));
    return new YarnJob(cluster, result, output, job);
  }

  static List<String> options(String... settings) {
    return Stream.of(settings).flatMap(setting -> Stream.of("-D", setting)).toList();
  }

  static JobID idIn(String clientOutput) {
    Matcher id = Pattern.compile("job_\\d+_\\d+").matcher(clientOutput);
    assertTrue(id.find(), clientOutput);
    return JobID.forName(id.group());
  }

  /** Asserts success, and returns the part files. */
  List<String> parts() throws IOException {
    result.succeeded();
    return cluster.parts(output);
  }

  long counter(Enum<?> name) throws IOException {
    return job.getCounters().findCounter(name).getValue();
  }

  long counter(String group, String name) throws IOException {
    return job.getCounters().findCounter(group, name).getValue();
  }

  /** Why the first attempt of a map task failed or was killed. */
  String firstAttemptOf(int map) throws Exception {
    JobID id = job.getJobID();
    TaskAttemptID attempt =
        new TaskAttemptID(id.getJtIdentifier(), id.getId(), TaskType.MAP, map, 0);
    return String.join("\n", job.getTaskDiagnostics(attempt));
  }

  String logs(String fileName) throws IOException {
    return String.join("\n", cluster.logs(job.getJobID(), fileName));
  }
}
