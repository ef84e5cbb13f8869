//! The reduce loop: feeds each group to the user's function.

use std::marker::PhantomData;

use super::group::Groups;
use super::host::Classes;
use super::record::Sink;
use super::write::write_as_text;
use crate::api::values::Group;
use crate::data::class::Class;
use crate::{Context, Field, Output, Reducer, Result, Setup, Text, panics};

/// A reducer with its types hidden.
pub trait ReduceSide {
    fn output_classes(&self) -> Classes;

    fn run(&self, groups: Groups, sink: Box<dyn Sink>, context: &Context) -> Result<()>;
}

pub struct Typed<R, Signature>(pub R, pub PhantomData<Signature>);

impl<R: Reducer<Signature>, Signature> ReduceSide for Typed<R, Signature> {
    fn output_classes(&self) -> Classes {
        [R::OutKey::JAVA_CLASS, R::OutValue::JAVA_CLASS]
    }

    fn run(&self, groups: Groups, sink: Box<dyn Sink>, context: &Context) -> Result<()> {
        let mut out = Output::new(sink, context, false);
        let mut group = R::Group::new(groups);
        let state =
            panics::catch(|| R::State::setup(context)).map_err(|error| error.during("in setup"))?;
        panics::catch_with(state, |state| {
            let mut key = Vec::new();
            let reduced = panics::catch(|| {
                while group.groups().next_group(&mut key)? {
                    let outcome =
                        self.0.reduce(state, R::InKey::decode(&key)?, &mut group, &mut out);
                    group.groups().fuse.overrule(out.fuse().overrule(outcome))?;
                    out.end_record()?;
                }
                Ok(())
            });
            reduced.map_err(|error| error.during(position(R::InKey::JAVA_CLASS, &key)))?;
            out.finish_with(|out| self.0.cleanup(state, out))
        })
    }
}

fn position(key_class: &str, key: &[u8]) -> String {
    let print = |class| -> Result<Vec<u8>> {
        Ok(match class {
            Class::Float => f32::decode(key)?.to_string().into(),
            Class::Double => f64::decode(key)?.to_string().into(),
            // Escapes show more of a tuple than hex does.
            Class::Bytes => class.payload(key).into(),
            _ => {
                let mut text = Vec::new();
                write_as_text(class, key, &mut text)?;
                text
            }
        })
    };
    let text = Class::named(key_class).and_then(print).unwrap_or_else(|_| key.into());
    format!("at key {:?}", Text::new(&text).excerpt())
}
