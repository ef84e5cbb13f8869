//! Lets plain functions be called from Java.
//!
//! Each impl has two bounds on the function, for the reason that `steps` gives.

use super::types::{Returned, Row, Single};
use super::{Definition, Results, Signature};
use crate::api::steps::Apply;
use crate::data::expect_end;
use crate::{Result, Setup};

/// A function that Java calls through `RustFunction`.
///
/// It takes one to four arguments, after an optional `&mut S` where `S` is [`Setup`]. Each is a
/// [`Writable`](crate::Writable) or an `Option` of one. It returns a [`Row`], which may be inside an
/// `Option` or `Result`, or it streams many rows into a last parameter, [`Results`].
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

#[inline(always)]
fn read<A: Row>(mut input: &[u8]) -> Result<A::Borrowed<'_>> {
    let arguments = A::read_row(&mut input)?;
    expect_end(input, "the arguments").map(|()| arguments)
}

/// Stand in a function's `Shape` for its state and its stream, so that the four shapes differ.
pub struct State<S>(S);
pub struct Stream<T>(T);

/// The four shapes of a function with these arguments.
macro_rules! functions {
    ($($A:ident $a:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<F, $($A: Row<Size = Single>,)* R: Returned> Function<((), ($($A,)*), (R,))> for F
        where
            F: Fn($($A),*) -> R + Send + 'static,
            F: for<'a> Apply<($($A::Borrowed<'a>,)*), Output: Returned>,
        {
            fn define(self, name: &'static str) -> Definition {
                let signature = Signature::new(<($($A,)*)>::SLOTS, R::RESULTS, false);
                Definition::new(name, signature, move |(): &mut (), input, out: &mut Results<()>| {
                    self.apply(read::<($($A,)*)>(input)?).reply(&mut out.reply)
                })
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F, S: Setup + Send, $($A: Row<Size = Single>,)* R: Returned>
            Function<(State<S>, ($($A,)*), (R,))> for F
        where
            F: Fn(&'static mut S, $($A),*) -> R + Send + 'static,
            F: for<'a> Apply<(&'a mut S, $($A::Borrowed<'a>),*), Output: Returned>,
        {
            fn define(self, name: &'static str) -> Definition {
                let signature = Signature::new(<($($A,)*)>::SLOTS, R::RESULTS, false);
                Definition::new(name, signature, move |state: &mut S, input, out: &mut Results<()>| {
                    let ($($a,)*) = read::<($($A,)*)>(input)?;
                    self.apply((state, $($a),*)).reply(&mut out.reply)
                })
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F, $($A: Row<Size = Single>,)* T: Row + 'static>
            Function<((), ($($A,)*), Stream<T>)> for F
        where
            F: Fn($($A,)* &mut Results<T>) -> Result<()> + Send + 'static,
            F: for<'a, 'r> Apply<($($A::Borrowed<'a>,)* &'r mut Results<T>), Output = Result<()>>,
        {
            fn define(self, name: &'static str) -> Definition {
                let signature = Signature::new(<($($A,)*)>::SLOTS, T::SLOTS, true);
                Definition::new(name, signature, move |(): &mut (), input, out: &mut Results<T>| {
                    let ($($a,)*) = read::<($($A,)*)>(input)?;
                    self.apply(($($a,)* out))
                })
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F, S: Setup + Send, $($A: Row<Size = Single>,)* T: Row + 'static>
            Function<(State<S>, ($($A,)*), Stream<T>)> for F
        where
            F: Fn(&'static mut S, $($A,)* &mut Results<T>) -> Result<()> + Send + 'static,
            F: for<'a, 'r> Apply<
                (&'a mut S, $($A::Borrowed<'a>,)* &'r mut Results<T>),
                Output = Result<()>,
            >,
        {
            fn define(self, name: &'static str) -> Definition {
                let signature = Signature::new(<($($A,)*)>::SLOTS, T::SLOTS, true);
                Definition::new(name, signature, move |state: &mut S, input, out: &mut Results<T>| {
                    let ($($a,)*) = read::<($($A,)*)>(input)?;
                    self.apply((state, $($a,)* out))
                })
            }
        }
    };
}

functions!(A a);
functions!(A a, B b);
functions!(A a, B b, C c);
functions!(A a, B b, C c, D d);
