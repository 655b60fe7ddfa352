//! The derive macros that `sdk` re-exports. Each is documented there, beside its trait.

mod choice;
mod keys;
mod message;
mod predicted;

use proc_macro::TokenStream;
use syn::{Data, DeriveInput, Error, Fields, parse_macro_input};

/// Lets an enum be a map key: each variant's number is its value, and its doc comment is its label.
#[proc_macro_derive(Choice)]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    choice::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

#[proc_macro_derive(Keys, attributes(key, flag, editor))]
pub fn derive_keys(input: TokenStream) -> TokenStream {
    keys::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

#[proc_macro_derive(Message)]
pub fn derive_message(input: TokenStream) -> TokenStream {
    message::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

#[proc_macro_derive(Predicted)]
pub fn derive_predicted(input: TokenStream) -> TokenStream {
    predicted::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

fn struct_fields<'a>(input: &'a DeriveInput, derive: &str) -> syn::Result<&'a Fields> {
    match &input.data {
        Data::Struct(data) if input.generics.params.is_empty() => Ok(&data.fields),
        _ => Err(Error::new_spanned(
            &input.ident,
            format!("`{derive}` can only be derived for a struct with no generic parameters"),
        )),
    }
}
