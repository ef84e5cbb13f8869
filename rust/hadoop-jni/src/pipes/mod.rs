//! Runs a library's jobs in a child process of the task, under Hadoop Pipes.
//!
//! This `src/main.rs` makes a crate's jobs a Pipes executable:
//!
//! ```no_run
//! # mod JNITest { hadoop_jni::export! {} }
//! fn main() -> std::process::ExitCode {
//!     hadoop_jni::pipes::main(JNITest::exports)
//! }
//! ```

mod auth;
mod checks;
mod coding;
mod downlink;
mod float;
mod host;
mod input;
mod settings;
mod split;
mod task;
#[cfg(test)]
mod tests;
mod uplink;

use std::env;
use std::io::{Write, stderr, stdout};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::process::ExitCode;

use downlink::Downlink;
use settings::Settings;
use uplink::Uplink;

use crate::engine::steps::Steps;
use crate::{Exports, Result, panics};

/// The setting that names the job.
const JOB: &str = "rust.pipes.job";

/// Starts the last line that a failed child writes. `org.jni.internal.pipes.Child` looks for it.
const FAILURE_MARK: &str = "hadoop-jni-pipes failed: ";

/// Runs the task that Hadoop started this process for. Run by hand, it says what it is.
pub fn main(exports: fn() -> Exports) -> ExitCode {
    let program = PathBuf::from(env::args_os().next().unwrap_or_default());
    let program = program.file_name().unwrap_or_default().to_string_lossy();
    // The socket stays open until a failure is in the log, as Hadoop ends the task when it closes.
    let uplink = Uplink::default();
    let outcome = panics::catch(|| match variable("mapreduce.pipes.command.port") {
        Some(port) => {
            // Hadoop waits for this connection with no time limit, so nothing may fail before it.
            let socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port.parse()?))?;
            socket.set_nodelay(true)?;
            uplink.connect(socket.try_clone()?);
            serve(exports(), &program, &read_secret()?, Downlink::new(socket), &uplink)?;
            Ok(ExitCode::SUCCESS)
        }
        None => introduce(&exports(), &program),
    });
    outcome.unwrap_or_else(|error| {
        let _ = stderr().write_all(format!("{FAILURE_MARK}{error}\n").as_bytes());
        let _ = uplink.status(&error.to_string());
        ExitCode::FAILURE
    })
}

/// Hadoop 3.5 spells the names of its variables with underscores, and earlier releases with dots.
fn variable(dotted: &str) -> Option<String> {
    env::var(dotted.replace('.', "_")).or_else(|_| env::var(dotted)).ok()
}

fn read_secret() -> Result<Vec<u8>> {
    const LOCATION: &str = "hadoop.pipes.shared.secret.location";
    let file = variable(LOCATION).ok_or_else(|| format!("the environment has no {LOCATION}"))?;
    Ok(std::fs::read(&file).map_err(|cause| format!("cannot read the secret {file}: {cause}"))?)
}

fn introduce(exports: &Exports, program: &str) -> Result<ExitCode> {
    // The launcher asks this, so that it need not load the library.
    if env::args_os().skip(1).eq(["--describe"]) {
        stdout().write_all(&exports.describe().0)?;
        return Ok(ExitCode::SUCCESS);
    }
    writeln!(
        stderr(),
        "{program} is a Hadoop Pipes executable of hadoop-jni {}. Hadoop starts it in each task.\n\
         Its jobs: {}\n\
         To run one: hadoop-jni run --pipes JOB IN OUT",
        env!("CARGO_PKG_VERSION"),
        job_names(exports),
    )?;
    Ok(ExitCode::from(2))
}

/// The child's whole side of the protocol. It sends DONE only if the task has succeeded.
fn serve(
    exports: Exports,
    program: &str,
    secret: &[u8],
    mut downlink: Downlink,
    uplink: &Uplink,
) -> Result<()> {
    let [digest, challenge] = downlink.authentication()?;
    uplink.authenticate(&auth::respond(secret, &digest, &challenge)?)?;
    let settings = Settings::new(downlink.start()?);
    let job = pick_job(exports, program, &settings)?;
    task::run(&job, settings, downlink, uplink)?;
    uplink.done()
}

fn pick_job(exports: Exports, program: &str, settings: &Settings) -> Result<Steps> {
    let name = match (settings.get(JOB)?, &exports.jobs[..]) {
        (Some(name), _) => name,
        (None, [only]) => only.name.to_owned(),
        (None, jobs) if jobs.iter().any(|job| job.name == program) => program.to_owned(),
        (None, _) => {
            let names = job_names(&exports);
            return Err(format!("set {JOB}, or name the executable, as one of: {names}").into());
        }
    };
    exports.into_job(name.trim())
}

fn job_names(exports: &Exports) -> String {
    Vec::from_iter(exports.jobs.iter().map(|job| job.name)).join(", ")
}
