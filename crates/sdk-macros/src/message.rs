use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error};

const LONGEST_NAME: usize = 11;

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let fields = crate::struct_fields(input, "Message")?;
    let ty = &input.ident;
    let name = ty.to_string();
    if name.len() > LONGEST_NAME {
        let cause = format!("GoldSrc allows a message's name {LONGEST_NAME} characters; shorten `{name}`");
        return Err(Error::new_spanned(ty, cause));
    }
    let too_big = format!("`{name}` is over GoldSrc's 192 bytes a message; split it in two");
    let members: Vec<syn::Member> = fields.members().collect();
    let types: Vec<&syn::Type> = fields.iter().map(|field| &field.ty).collect();
    Ok(quote! {
        impl ::sdk::Message for #ty {
            const LAYOUT: ::sdk::message::Layout = ::sdk::message::Layout {
                name: #name,
                least_size: 0 #(+ <#types as ::sdk::message::Field>::LEAST_SIZE)*,
                fields: ::core::stringify!(#(#types),*),
                module: ::core::module_path!(),
                fixed: true #(&& <#types as ::sdk::message::Field>::FIXED)*,
            };

            fn write(&self, writer: &mut ::sdk::message::Writer) {
                #(::sdk::message::Field::write(&self.#members, writer);)*
            }

            fn read(bytes: &mut &[u8]) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(Self { #(#members: ::sdk::message::Field::read(bytes)?),* })
            }
        }
        const _: () = assert!(
            <#ty as ::sdk::Message>::LAYOUT.least_size <= ::sdk::message::MAX_SIZE, #too_big
        );
        ::sdk::__private::submit!(<#ty as ::sdk::Message>::LAYOUT);
    })
}
