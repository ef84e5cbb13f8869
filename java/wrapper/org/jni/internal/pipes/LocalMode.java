package org.jni.internal.pipes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.pipes.Submitter;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.util.ShutdownHookManager;

/** Supplies what Pipes expects of YARN: a job token, a folder for logs, and one for the secret. */
final class LocalMode {
  private static final String LOG_FOLDER = "yarn.app.container.log.dir";

  /** Unlike sh, bash passes on the dotted variables of Hadoop 3.4 and earlier. */
  private static final String START_SCRIPT =
      "#!/usr/bin/env bash\n"
          + "hadoop_pipes_shared_secret_location=${0%/*}/secret exec \"$1\" &>\"$1.log\"\n";

  private static LocalMode instance;

  private final byte[] secret = new byte[20];
  private final File folder;
  private final File script;

  private LocalMode() throws IOException {
    // Only its owner can enter a temporary folder.
    folder = Files.createTempDirectory("hadoop-jni-pipes-").toFile().getAbsoluteFile();
    ShutdownHookManager.get().addShutdownHook(() -> FileUtil.fullyDelete(folder), 0);
    new SecureRandom().nextBytes(secret);
    Files.write(new File(folder, "secret").toPath(), secret);
    script = new File(folder, "start");
    Files.write(script.toPath(), START_SCRIPT.getBytes(UTF_8));
    // Hadoop pastes these paths into a list and a shell command as they are.
    if (folder.getPath().matches("(?s).*[',$].*")
        || !script.setExecutable(true)
        || !script.canExecute()) {
      throw new IOException(
          "Pipes cannot start a program from "
              + folder
              + ". Set java.io.tmpdir to a folder that"
              + " allows it, with no quote, comma or $ in its path");
    }
    System.setProperty(LOG_FOLDER, folder.getPath());
  }

  static synchronized LocalMode get() throws IOException {
    if (instance == null) {
      instance = new LocalMode();
    }
    return instance;
  }

  /** Returns a new link to the executable. Its output goes to that path plus {@code .log}. */
  File prepare(JobConf conf, File executable) throws IOException {
    Credentials credentials = new Credentials();
    TokenCache.setJobToken(new Token<>(new byte[0], secret, new Text(), new Text()), credentials);
    conf.setCredentials(credentials);
    conf.set(Submitter.INTERPRETOR, script.getPath());
    conf.set("fs.file.impl", WithoutSecretFile.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    File link = new File(folder, UUID.randomUUID().toString());
    Files.createSymbolicLink(link.toPath(), executable.toPath());
    return link;
  }

  /**
   * Each task would write the secret to one read-only file in the current folder, which only root
   * can do twice, and which a child might read half written.
   */
  static final class WithoutSecretFile extends LocalFileSystem {
    private static boolean isSecret(Path path) {
      return path.getName().equals("jobTokenPassword");
    }

    @Override
    public FSDataOutputStream create(Path path) throws IOException {
      return isSecret(path)
          ? new FSDataOutputStream(new IOUtils.NullOutputStream(), null)
          : super.create(path);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      if (!isSecret(path)) {
        super.setPermission(path, permission);
      }
    }
  }
}
