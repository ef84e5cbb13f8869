//! The native method of Java's `Sorting`, which finds the order of a task's keys.

use jni::EnvUnowned;
use jni::objects::{JByteArray, JObject};
use jni::sys::jlong;

use super::guard::guard;
use super::handle::Native;
use super::java::{Object, call, message};
use super::plan;
use crate::engine::sort::Order;
use crate::engine::sort::guess::{Hints, Trace, by_bytes, guess};
use crate::message::Message;
use crate::{Result, Text, Writable};

/// The order that the plan names. If it names none, one that agrees with Java's `Judge`.
#[unsafe(no_mangle)]
extern "system" fn Java_org_jni_JNITest_openOrder(
    mut env: EnvUnowned,
    _: JObject,
    plan: JByteArray,
    judge: JObject,
) -> jlong {
    guard(&mut env, |env| {
        let plan = message(env, &plan)?;
        let order = match plan.part("sample")? {
            Some(sample) => guess_order(&plan, &sample, &Object::new(env, &judge)?),
            None => plan::order(&plan),
        };
        Ok(Native::Order(order?).into_address())
    })
}

fn guess_order(plan: &Message, sample: &Message, judge: &Object) -> Result<Order> {
    let hints = Hints {
        avro_schema: plan.optional("avro.schema")?,
        key_fields: plan.optional("key.fields")?.zip(plan.optional("key.separator")?),
        traces: sample.parts("trace")?.iter().map(trace).collect::<Result<_>>()?,
    };
    let packed = sample.part("keys")?.unwrap_or_default();
    let (mut rest, mut keys) = (&packed.0[..], Vec::new());
    while !rest.is_empty() {
        keys.push(&<&Text>::read(&mut rest)?[..]);
    }
    let mut compare = |a: &[u8], b: &[u8]| {
        let verdict = judge.with(|env, judge| {
            let (a, b) = (env.byte_array_from_slice(a)?, env.byte_array_from_slice(b)?);
            call!(env, judge, "compare" "([B[B)I", &a, &b)?.i()
        });
        Ok(verdict?.cmp(&0))
    };
    let Some(guess) = guess(keys, &hints, &mut compare)? else {
        return Ok(by_bytes());
    };
    judge.with(|env, judge| {
        let description = env.new_string(&guess.description)?;
        call!(env, judge, "found" "(Ljava/lang/String;)V", &description).map(drop)
    })?;
    Ok(guess.order)
}

fn trace(trace: &Message) -> Result<Trace> {
    let call = |call: &Message| Ok((call.get("method")?, call.get("bytes")?));
    let calls = trace.parts("call")?.iter().map(call).collect::<Result<_>>()?;
    Ok(Trace { key: trace.part("key")?.unwrap_or_default().0, calls })
}
