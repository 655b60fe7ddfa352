use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Ident, Variant};

use crate::keys::help_text;

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let variants = match &input.data {
        Data::Enum(data) if data.variants.iter().all(|variant| variant.fields.is_empty()) => &data.variants,
        _ => {
            return Err(Error::new_spanned(
                &input.ident,
                "`Choice` needs an enum whose variants have no fields",
            ));
        }
    };
    let names: Vec<&Ident> = variants.iter().map(|variant| &variant.ident).collect();
    let (ty, labels) = (&input.ident, variants.iter().map(label));
    Ok(quote! {
        impl ::sdk::keys::FromKey for #ty {
            const KIND: ::sdk::keys::KeyKind = ::sdk::keys::KeyKind::Choice(&[#((Self::#names as i32, #labels)),*]);

            fn from_key(text: &str) -> ::core::option::Option<Self> {
                match <i32 as ::sdk::keys::FromKey>::from_key(text)? {
                    #(number if number == Self::#names as i32 => Some(Self::#names),)*
                    _ => None,
                }
            }

            fn to_key(&self) -> ::std::string::String {
                match self { #(Self::#names => Self::#names as i32,)* }.to_string()
            }
        }
    })
}

fn label(variant: &Variant) -> String {
    Some(help_text(&variant.attrs))
        .filter(|help| !help.is_empty())
        .unwrap_or_else(|| variant.ident.to_string())
}
