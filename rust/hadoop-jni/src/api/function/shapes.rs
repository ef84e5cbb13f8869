//! Lets plain functions be called from Java.
//!
//! As with mappers, each is bound twice: as it is written, and borrowing for a single call.

use std::marker::PhantomData;

use super::types::{Returned, Row, Value};
use super::{Definition, Reply, Results, Signature};
use crate::data::expect_end;
use crate::{Result, Setup};

/// A function that Java calls through `RustFunction`.
///
/// It takes one to four [`Value`]s, after an optional `&mut S` where `S` is [`Setup`]. It either
/// returns its result, as a [`Returned`], or streams many into a last parameter, [`Results`].
///
/// ```
/// use hadoop_jni::{Result, Results, Text};
///
/// fn user(address: &Text) -> Option<&Text> {
///     Some(address.split_once(b'@')?.0)
/// }
///
/// fn divide(dividend: i64, divisor: Option<i64>) -> Result<(i64, i64)> {
///     let divisor = divisor.unwrap_or(10);
///     Ok((dividend.checked_div(divisor).ok_or("no quotient")?, dividend % divisor))
/// }
///
/// fn words(line: &Text, results: &mut Results<&Text>) -> Result<()> {
///     line.words().try_for_each(|word| results.emit(word))
/// }
///
/// hadoop_jni::export! {
///     function "user" => user,
///     function "divide" => divide,
///     function "words" => words,
/// }
/// # fn main() {}
/// ```
#[diagnostic::on_unimplemented(
    message = "Java cannot call this function",
    label = "expected one to four arguments and a result that Hadoop can store",
    note = "arguments and results are &Text, &str, String, &[u8], Vec<u8>, i32, i64, f32, f64, bool, a `Struct`, or an Option of one",
    note = "several results are a tuple, and a stream is a last parameter `&mut Results<T>` with `Result<()>` returned",
    note = "state may come first, as `&mut S` where S is Send and `Default` or `Setup`",
    note = "an argument is lent for one call, so none can be `&'static`"
)]
pub trait Function<Shape> {
    #[doc(hidden)]
    fn define(self, name: &'static str) -> Definition;
}

/// A call with a tuple of arguments. Unlike an `Fn` bound, it lets the result borrow from them.
pub trait Apply<Arguments> {
    fn apply(&self, arguments: Arguments, reply: &mut Reply) -> Result<()>;
}

/// The same for a function that streams.
pub trait Stream<Arguments, T> {
    fn stream(&self, arguments: Arguments, results: &mut Results<T>) -> Result<()>;
}

macro_rules! calls {
    ($($A:ident $index:tt),*) => {
        impl<F: Fn($($A),*) -> R, $($A,)* R: Returned> Apply<($($A,)*)> for F {
            #[inline(always)]
            fn apply(&self, arguments: ($($A,)*), reply: &mut Reply) -> Result<()> {
                self($(arguments.$index),*).reply(reply)
            }
        }

        impl<F: Fn($($A,)* &mut Results<T>) -> Result<()>, $($A,)* T> Stream<($($A,)*), T> for F {
            #[inline(always)]
            fn stream(&self, arguments: ($($A,)*), results: &mut Results<T>) -> Result<()> {
                self($(arguments.$index,)* results)
            }
        }
    };
}

calls!(A 0);
calls!(A 0, B 1);
calls!(A 0, B 1, C 2);
calls!(A 0, B 1, C 2, D 3);
calls!(A 0, B 1, C 2, D 3, E 4);

#[inline(always)]
fn read_arguments<A: Row>(mut input: &[u8]) -> Result<A::Lent<'_>> {
    let arguments = A::read_row(&mut input)?;
    expect_end(input, "the arguments").map(|()| arguments)
}

/// Tells the shapes of functions apart.
pub struct Shape<State, Arguments, Returns, const STREAMS: bool>(
    PhantomData<(State, Arguments, Returns)>,
);

macro_rules! shapes {
    ($($A:ident $index:tt),*) => {
        shapes!(@ (), (), _state; $($A $index),*);
        shapes!(@ (S,), S, state, S, state; $($A $index),*);
    };
    (@ $marker:ty, $State:ty, $state:ident $(, $S:ident, $lent:ident)?; $($A:ident $index:tt),*) => {
        #[diagnostic::do_not_recommend]
        impl<F, $($S: Setup + Send,)? $($A: Value,)* R: Returned> Function<Shape<$marker, ($($A,)*), R, false>> for F
        where
            F: Fn($(&'static mut $S,)? $($A),*) -> R + Send + 'static,
            F: for<'a> Apply<($(&'a mut $S,)? $($A::Lent<'a>,)*)>,
        {
            fn define(self, name: &'static str) -> Definition {
                let signature = Signature::new(<($($A,)*)>::SLOTS, R::RESULTS, false);
                Definition::new(name, signature, move |$state: &mut $State, input, results: &mut Results<()>| {
                    let arguments = read_arguments::<($($A,)*)>(input)?;
                    self.apply(($($lent,)? $(arguments.$index,)*), &mut results.reply)
                })
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F, $($S: Setup + Send,)? $($A: Value,)* T: Row + 'static> Function<Shape<$marker, ($($A,)*), T, true>> for F
        where
            F: Fn($(&'static mut $S,)? $($A,)* &mut Results<T>) -> Result<()> + Send + 'static,
            F: for<'a> Stream<($(&'a mut $S,)? $($A::Lent<'a>,)*), T>,
        {
            fn define(self, name: &'static str) -> Definition {
                let signature = Signature::new(<($($A,)*)>::SLOTS, T::SLOTS, true);
                Definition::new(name, signature, move |$state: &mut $State, input, results: &mut Results<T>| {
                    let arguments = read_arguments::<($($A,)*)>(input)?;
                    self.stream(($($lent,)? $(arguments.$index,)*), results)
                })
            }
        }
    };
}

shapes!(A 0);
shapes!(A 0, B 1);
shapes!(A 0, B 1, C 2);
shapes!(A 0, B 1, C 2, D 3);
