//! Tells Java what a library or a Pipes executable holds.

use super::function::Slot;
use crate::Exports;
use crate::engine::group::Grouping;

impl Exports {
    /// The jobs and functions, as the fields that `org.jni.Exports` reads, each ended by a NUL.
    pub(crate) fn describe(&self) -> String {
        let Self { jobs, functions } = self;
        let mut text = String::new();
        let mut entry =
            |fields: &[&str]| text.extend(fields.iter().flat_map(|field| [field, "\0"]));
        for job in jobs {
            let ([key, value], [out_key, out_value]) =
                (job.shuffle_classes, job.final_reducer().output_classes());
            let [folds, partitions, groups] = [
                job.fold.is_some(),
                job.partitioner.is_some(),
                matches!(job.grouping, Grouping::Part(_)),
            ]
            .map(|has| has.to_string());
            entry(&["job", job.name, key, value, out_key, out_value, &folds, &partitions, &groups]);
            for (name, mapper) in &job.inputs {
                let [key, value] = mapper.input_classes();
                entry(&["input", name, key, value]);
            }
            job.settings.iter().for_each(|(name, value)| entry(&["setting", name, value]));
        }
        for function in functions {
            let signature = &function.signature;
            entry(&[
                "function",
                function.name,
                &list(&signature.arguments),
                &list(&signature.results),
                &signature.streams.to_string(),
            ]);
        }
        text
    }
}

fn list(slots: &[Slot]) -> String {
    slots.iter().flat_map(|slot| [slot.class, if slot.is_optional { "? " } else { " " }]).collect()
}
