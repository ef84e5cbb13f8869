//! Compares a run's settings with the job: picks the codings, and refuses what would go wrong.

use super::coding::{Coding, TEXT};
use super::settings::Settings;
use crate::Result;
use crate::data::class::Class;
use crate::engine::group::Grouping;
use crate::engine::record::{Classes, RecordType};
use crate::engine::settings::is_hadoops;
use crate::engine::steps::Steps;

/// Says that the launcher, or the user, has dealt with the job's own settings.
const CONFIGURED: &str = "rust.pipes.configured";

const JAVA_MAPPER: &str = "mapreduce.pipes.isjavamapper";
const JAVA_REDUCER: &str = "mapreduce.pipes.isjavareducer";
const JAVA_WRITER: &str = "mapreduce.pipes.isjavarecordwriter";
const REDUCERS: &str = "mapreduce.job.reduces";
const PARTITIONER: &str = "mapreduce.pipes.partitioner";
const COMBINER: &str = "mapred.combiner.class";
const SORT_COMPARATOR: &str = "mapreduce.job.output.key.comparator.class";
const GROUP_COMPARATOR: &str = "mapreduce.job.output.group.comparator.class";
/// What `org.jni.internal.pipes.Groups` puts in the place of a grouping comparator, and that one.
const MARKING_COMPARATOR: &str = "org.jni.internal.pipes.Groups$OfOneRecord";
const OWN_GROUP_COMPARATOR: &str = "rust.pipes.group.comparator";
const SEPARATOR: &str = "mapreduce.output.textoutputformat.separator";
const OUTPUT_CLASSES: [&str; 2] =
    ["mapreduce.job.output.key.class", "mapreduce.job.output.value.class"];
const SHUFFLE_CLASSES: [&str; 2] =
    ["mapreduce.map.output.key.class", "mapreduce.map.output.value.class"];

const USE_LAUNCHER: &str = "`hadoop-jni run --pipes` keeps each class";

pub struct Checks<'a> {
    pub job: &'a Steps,
    pub settings: &'a Settings,
}

impl Checks<'_> {
    /// What holds for any task.
    pub fn check(&self) -> Result<()> {
        if !self.settings.is_true(JAVA_REDUCER)? && !self.settings.is_true(JAVA_WRITER)? {
            return Err(format!(
                "Hadoop would discard its output; add -D {JAVA_WRITER}=true (or its old name, \
                 hadoop.pipes.java.recordwriter)"
            )
            .into());
        }
        if !self.is_map_only()? && !self.settings.is_true(JAVA_REDUCER)? {
            self.check_own_keys()?;
        }
        if self.settings.is_true(CONFIGURED)? {
            return Ok(());
        }
        let own = Vec::from_iter(self.job.shape.settings().chain(self.job.settings.clone()));
        for (index, (name, value)) in own.iter().enumerate() {
            if is_hadoops(name) && own[index + 1..].iter().all(|later| later.0 != *name) {
                self.check_own_setting(name, value)?;
            }
        }
        if !self.is_map_only()? && !self.settings.is_true(JAVA_REDUCER)? {
            // Better now than after the whole map phase.
            self.output_codings(self.job.final_reducer().writes.classes)?;
        }
        Ok(())
    }

    /// Pipes sends only the first key of a group, so the keys of a group must be the same.
    fn check_own_keys(&self) -> Result<()> {
        let Some(comparator) =
            self.settings.word(GROUP_COMPARATOR)?.or(self.settings.word(SORT_COMPARATOR)?)
        else {
            return Ok(());
        };
        // On the old API, Hadoop's own comparators take only equal keys for one group.
        let exact = ["org.apache.hadoop.io.", "org.apache.hadoop.mapred", MARKING_COMPARATOR];
        if self.job.final_reducer().reads_keys && !exact.iter().any(|it| comparator.starts_with(it))
        {
            return Err(format!(
                "it needs each value's own key, but Pipes sends only the first of the keys that \
                 {comparator} groups together; use `hadoop-jni run --pipes`"
            )
            .into());
        }
        Ok(())
    }

    /// Compares a mapper's types with the layouts that Java has found in its SequenceFiles.
    pub fn check_layouts(&self, reads: &RecordType) -> Result<()> {
        for index in 0.. {
            let stored = |what| self.settings.get(&format!("rust.pipes.stored.{index}.{what}"));
            let Some(file) = stored("file")? else { break };
            for (side, layout) in [stored("key")?, stored("value")?].into_iter().enumerate() {
                let fits = layout.map_or(Ok(()), |layout| reads.accept_layout(side, &layout));
                fits.map_err(|error| error.during(&file))?;
            }
        }
        Ok(())
    }

    fn check_own_setting(&self, name: &str, value: &str) -> Result<()> {
        // Pipes is on the old API, whose formats have the same simple names.
        let format = |option: &str, used: String| -> Result<_> {
            if !value.starts_with("org.apache.hadoop.") {
                return Err(format!("its format {value} needs `hadoop-jni run --pipes`").into());
            }
            let wanted = format!("org.apache.hadoop.mapred.{}", simple_name(value));
            Ok((used == wanted, format!("{option} {wanted}")))
        };
        let (is_met, option) = match name {
            "mapreduce.job.inputformat.class" => format("-inputformat", self.input_format()?)?,
            "mapreduce.job.outputformat.class" => format("-writer", self.output_format()?)?,
            _ => (
                self.settings.get(name)? == Some(self.settings.expand(value)?),
                format!("-D {name}={value}"),
            ),
        };
        if is_met {
            return Ok(());
        }
        Err(format!(
            "a Pipes child cannot change Hadoop's settings; add {option}, or overrule the job with \
             -D {CONFIGURED}=true"
        )
        .into())
    }

    /// How the shuffled keys and values travel.
    pub fn shuffle_codings(&self) -> Result<[Coding; 2]> {
        let [key, value] = self.job.shuffles().classes;
        let [key_is_text, value_is_text] = self.held_as_text([key, value], SHUFFLE_CLASSES)?;
        let mut readers = Vec::new();
        for flag in [JAVA_MAPPER, JAVA_REDUCER] {
            readers.push((flag, self.settings.is_true(flag)?, true));
        }
        for (name, reads_values) in
            [(COMBINER, true), (SORT_COMPARATOR, false), (GROUP_COMPARATOR, false)]
        {
            readers.push((name, self.settings.get(name)?.is_some(), reads_values));
        }
        if let Some(partitioner) = self.java_partitioner()? {
            readers.push((PARTITIONER, true, partitioner.may_read_values));
        }
        readers.retain(|&(_, is_set, _)| is_set);
        // A sort comparator replaces a struct's own order.
        if let Some(sort_key) = self.job.sort_key
            && self.settings.get(SORT_COMPARATOR)?.is_none()
        {
            return match readers.first() {
                None => Ok([Coding::Sorted(sort_key), Coding::plain(value)]),
                Some((setting, ..)) => Err(format!(
                    "to sort its struct keys, Pipes shuffles them in a form that the Java code \
                     that {setting} asks for would misread; run it without Pipes, or use a tuple"
                )
                .into()),
            };
        }
        for (setting, _, reads_values) in readers {
            if key_is_text || value_is_text && reads_values {
                let class = simple_name(if key_is_text { key } else { value });
                return Err(format!(
                    "it shuffles {class} encoded as Text, which the Java code that {setting} asks \
                     for would misread; {USE_LAUNCHER}"
                )
                .into());
            }
        }
        let key =
            if key_is_text { Coding::ordered(known(key, "sort")?) } else { Coding::plain(key) };
        Ok([key, Coding::plain(value)])
    }

    /// Stock Pipes decodes a mapper's records as the job's final classes.
    pub fn map_output_codings(&self) -> Result<[Coding; 2]> {
        for (shuffled, output) in SHUFFLE_CLASSES.into_iter().zip(OUTPUT_CLASSES) {
            if self.java_class(shuffled)? != self.java_class(output)? {
                return Err(format!("Pipes needs {shuffled} to be the same as {output}").into());
            }
        }
        self.shuffle_codings()
    }

    /// How records of these classes travel to the output format.
    pub fn output_codings(&self, classes: Classes) -> Result<[Coding; 2]> {
        let is_text = self.held_as_text(classes, OUTPUT_CLASSES)?;
        let mut codings = classes.map(Coding::plain);
        for index in (0..2).filter(|&index| is_text[index]) {
            if self.output_format()?.contains("SequenceFile") {
                let class = simple_name(classes[index]);
                return Err(format!("its {class} would be stored as Text; {USE_LAUNCHER}").into());
            }
            codings[index] = Coding::Printed(known(classes[index], "print")?);
        }
        let has_separator = self.settings.get(SEPARATOR)?.is_none_or(|text| !text.is_empty());
        if codings.iter().any(|coding| matches!(coding, Coding::Printed(Class::Null)))
            && (has_separator || classes[0] == classes[1])
        {
            // Hadoop drops an empty value from a job's file.
            return Err(format!(
                "Hadoop would write its NullWritable as an empty Text, with a stray separator; \
                 {USE_LAUNCHER}, or if only one side is empty, add -D '{SEPARATOR}=${{env.NONE:-}}'"
            )
            .into());
        }
        Ok(codings)
    }

    /// For a key and a value, whether Java holds it as a `Text` although it is none.
    fn held_as_text(&self, classes: Classes, names: [&str; 2]) -> Result<[bool; 2]> {
        let check = |class: &str, name| match self.java_class(name)? {
            held if held == class || held == TEXT => Ok(held != class),
            held => Err(crate::Error::from(format!("it has {class}, but {name} is {held}"))),
        };
        Ok([check(classes[0], names[0])?, check(classes[1], names[1])?])
    }

    /// The partitioner that the user named, if Hadoop will ask it.
    pub fn java_partitioner(&self) -> Result<Option<JavaPartitioner>> {
        let class = self.settings.word(PARTITIONER)?;
        let has_choice = self.settings.word(REDUCERS)?.is_some_and(|count| count != "1");
        Ok(class
            .filter(|class| has_choice && class != "org.apache.hadoop.mapred.lib.HashPartitioner")
            .map(|class| JavaPartitioner {
                may_read_values: !class.starts_with("org.apache.hadoop."),
            }))
    }

    /// What tells a reducer's groups apart, and how its keys and values arrive.
    pub fn reduce_input(&self) -> Result<(Grouping, [Coding; 2])> {
        let [key, value] = self.shuffle_codings()?;
        let is_own = matches!(self.job.grouping, Grouping::Part(_))
            && self.settings.get(OWN_GROUP_COMPARATOR)?.is_none();
        Ok(match self.settings.word(GROUP_COMPARATOR)?.as_deref() {
            None => (self.job.grouping, [key, value]),
            Some(MARKING_COMPARATOR) if is_own => (self.job.grouping, [Coding::Unmarked, value]),
            Some(MARKING_COMPARATOR) => (Grouping::Marked, [Coding::Serialized, value]),
            Some(_) => (Grouping::Key, [key, value]),
        })
    }

    pub fn reads_text_files(&self) -> Result<bool> {
        let format = self.input_format()?;
        let text_formats = ["TextInputFormat", "KeyValueTextInputFormat", "NLineInputFormat"];
        Ok(text_formats.contains(&simple_name(&format)))
    }

    fn is_map_only(&self) -> Result<bool> {
        Ok(self.settings.word(REDUCERS)?.is_some_and(|count| count == "0"))
    }

    fn java_class(&self, name: &str) -> Result<String> {
        Ok(self.settings.word(name)?.unwrap_or_else(|| TEXT.to_owned()))
    }

    fn input_format(&self) -> Result<String> {
        let format = self.settings.word("mapred.input.format.class")?;
        Ok(format.unwrap_or_else(|| "org.apache.hadoop.mapred.TextInputFormat".to_owned()))
    }

    fn output_format(&self) -> Result<String> {
        let behind_lazy = self.settings.word("mapreduce.output.lazyoutputformat.outputformat")?;
        let format = behind_lazy.or(self.settings.word("mapred.output.format.class")?);
        Ok(format.unwrap_or_else(|| "org.apache.hadoop.mapred.TextOutputFormat".to_owned()))
    }
}

pub struct JavaPartitioner {
    /// Hadoop's own read only the key.
    pub may_read_values: bool,
}

fn known(class: &str, action: &str) -> Result<Class> {
    Ok(Class::named(class)
        .map_err(|_| format!("only Java can {action} {class}; {USE_LAUNCHER}"))?)
}

fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}
