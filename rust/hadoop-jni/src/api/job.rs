//! Puts a job together from its steps.

use std::marker::PhantomData;
use std::rc::Rc;

use crate::data::class::hash_partition;
use crate::engine::fold::Folding;
use crate::engine::group::Grouping;
use crate::engine::plan::{Fold, Plan};
use crate::engine::sort::Partitioner;
use crate::engine::{map, reduce};
use crate::{Field, Mapper, Output, Owned, Pairs, Reducer, Result, Tuple, Values};

/// A MapReduce job that shuffles keys of type `K` and values of type `V`.
///
/// With neither a fold nor a reducer, the mapper's records are sorted and written as they are.
///
/// ```
/// use hadoop_jni::{Job, Output, Result, Text, Values};
///
/// fn words(_offset: i64, line: &Text, out: &mut Output<&Text, i64>) -> Result<()> {
///     line.words().try_for_each(|word| out.emit(word, 1))
/// }
///
/// fn frequent(word: &Text, counts: &mut Values<i64>, out: &mut Output<&Text, ()>) -> Result<()> {
///     if counts.sum::<i64>() >= 100 { out.emit(word, ()) } else { Ok(()) }
/// }
///
/// Job::map(words).fold(|sum, n| *sum += n).reduce(frequent);
/// ```
pub struct Job<K, V> {
    pub(crate) plan: Plan,
    types: PhantomData<fn(K, V)>,
}

/// A kind of file that a job reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Lines of text. As input, the key is the line's offset.
    Text,
    /// Hadoop's binary container of keys and values.
    SequenceFile,
}

impl<K: Field + 'static, V: Field + 'static> Job<K, V> {
    fn new() -> Self {
        let identity = Box::new(reduce::Typed(Identity::<K, V>(PhantomData), PhantomData));
        Self { plan: Plan::new([K::JAVA_CLASS, V::JAVA_CLASS], identity), types: PhantomData }
    }

    /// A job with one input.
    pub fn map<S: 'static>(mapper: impl Mapper<S, OutKey = K, OutValue = V>) -> Self {
        Self::input("", mapper)
    }

    /// A job with several inputs, each with a name and a mapper. Add the others with [`and`](Self::and).
    pub fn input<S: 'static>(
        name: &'static str,
        mapper: impl Mapper<S, OutKey = K, OutValue = V>,
    ) -> Self {
        Self::new().and(name, mapper)
    }

    /// Adds an input.
    #[must_use]
    pub fn and<S: 'static>(
        mut self,
        name: &'static str,
        mapper: impl Mapper<S, OutKey = K, OutValue = V>,
    ) -> Self {
        self.plan.inputs.push((name, Box::new(map::Typed(mapper, PhantomData))));
        self
    }

    /// A job whose mapper is written in Java.
    pub fn reduce_only<S: 'static>(reducer: impl Reducer<S, InKey = K, InValue = V>) -> Self {
        Self::new().reduce(reducer)
    }

    /// Merges the values of a key, in the mapper and again in the reducer unless there is one.
    ///
    /// The order and grouping of the merges vary, so `fold` must be associative and commutative.
    #[must_use]
    pub fn fold(mut self, fold: impl Fn(&mut V, V) + 'static) -> Self
    where
        V: Owned,
    {
        let fold = Rc::new(fold);
        let merge = move |total: &mut V, value| fold(total, value);
        self.plan.fold = Some(Fold {
            as_reducer: Box::new(reduce::Typed(
                Folded::<K, V, _>(merge.clone(), PhantomData),
                PhantomData,
            )),
            as_table: Box::new(move |budget, next, context| {
                Ok(Box::new(Folding::new(merge.clone(), budget, next, context)?))
            }),
        });
        self
    }

    /// Sets the reducer, which is called once for each key.
    #[must_use]
    pub fn reduce<S: 'static>(mut self, reducer: impl Reducer<S, InKey = K, InValue = V>) -> Self {
        self.plan.reducer = Some(Box::new(reduce::Typed(reducer, PhantomData)));
        self
    }

    /// Picks each key's reducer, from 0 up to the given number of reducers, in place of its hash.
    #[must_use]
    pub fn partition(
        mut self,
        pick: impl Fn(K::Lent<'_>, usize) -> usize + Send + Sync + 'static,
    ) -> Self {
        self.plan.partitioner =
            Some(Partitioner::new(move |key, reducers| Ok(pick(K::decode(key)?, reducers))));
        self
    }

    /// Sorts by the whole tuple, but partitions and groups by its first part: a secondary sort.
    ///
    /// A reducer that takes [`Pairs`] sees each value's own key.
    #[must_use]
    pub fn group_by_first(mut self) -> Self
    where
        K: Tuple,
    {
        self.plan.grouping = Grouping::Part(K::first);
        let by_first =
            || Partitioner::new(|key, reducers| Ok(hash_partition(K::hash_first(key)?, reducers)));
        self.plan.partitioner.get_or_insert_with(by_first);
        self
    }

    /// Gives a Hadoop setting a value for this job, unless the driver or command line sets it.
    #[must_use]
    pub fn setting(mut self, name: &'static str, value: impl ToString) -> Self {
        self.plan.settings.push((name, value.to_string()));
        self
    }

    /// Writes the mapper's output as it comes, with no sort and no reducer.
    #[must_use]
    pub fn map_only(self) -> Self {
        self.setting("mapreduce.job.reduces", 0)
    }

    /// Sets the input format. The default is text.
    #[must_use]
    pub fn reads(self, format: Format) -> Self {
        self.setting(
            INPUT_FORMAT,
            format_args!("org.apache.hadoop.mapreduce.lib.input.{format:?}InputFormat"),
        )
    }

    /// Makes each input file one record, with its path as `Text` key and its bytes as value.
    #[must_use]
    pub fn reads_whole_files(self) -> Self {
        self.setting(INPUT_FORMAT, "org.jni.WholeFileInputFormat")
    }

    /// Sets the output format. The default is text.
    #[must_use]
    pub fn writes(self, format: Format) -> Self {
        self.setting(
            "mapreduce.job.outputformat.class",
            format_args!("org.apache.hadoop.mapreduce.lib.output.{format:?}OutputFormat"),
        )
    }
}

const INPUT_FORMAT: &str = "mapreduce.job.inputformat.class";

/// The reducer of a job that has neither a reducer nor a fold.
struct Identity<K, V>(PhantomData<(K, V)>);

impl<K: Field + 'static, V: Field + 'static> Reducer<()> for Identity<K, V> {
    type State = ();
    type InKey = K;
    type InValue = V;
    type Group = Pairs<K, V>;
    type OutKey = K;
    type OutValue = V;

    #[inline(always)]
    fn reduce(
        &self,
        (): &mut (),
        _: K::Lent<'_>,
        pairs: &mut Pairs<K, V>,
        out: &mut Output<K, V>,
    ) -> Result<()> {
        while let Some((key, value)) = pairs.next() {
            out.emit(key, value)?;
        }
        Ok(())
    }
}

/// A fold as a reducer.
struct Folded<K, V, F>(F, PhantomData<(K, V)>);

impl<K: Field + 'static, V: Owned, F: Fn(&mut V, V) + 'static> Reducer<()> for Folded<K, V, F> {
    type State = ();
    type InKey = K;
    type InValue = V;
    type Group = Values<V>;
    type OutKey = K;
    type OutValue = V;

    #[inline(always)]
    fn reduce(
        &self,
        (): &mut (),
        key: K::Lent<'_>,
        values: &mut Values<V>,
        out: &mut Output<K, V>,
    ) -> Result<()> {
        let Some(mut total) = values.next() else { return Ok(()) };
        values.for_each(|value| self.0(&mut total, value));
        out.emit(key, total)
    }
}
