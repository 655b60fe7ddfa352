use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Error, Ident};

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    if let Data::Enum(data) = &input.data {
        return derive_for_enum(&input.ident, data);
    }
    let fields = crate::struct_fields(input, "Predicted")?;
    let ty = &input.ident;
    let too_big = format!("`{ty}` has more predicted state than a weapon's 224 bits; use narrower fields");
    let members: Vec<syn::Member> = fields.members().collect();
    let types = fields.iter().map(|field| &field.ty);
    Ok(quote! {
        impl ::sdk::Predicted for #ty {
            const BITS: u32 = 0 #(+ <#types as ::sdk::Predicted>::BITS)*;

            fn pack(&self, bits: &mut ::sdk::weapon::Bits) {
                #(::sdk::Predicted::pack(&self.#members, bits);)*
            }

            fn unpack(bits: &mut ::sdk::weapon::Bits) -> Self {
                Self { #(#members: ::sdk::Predicted::unpack(bits)),* }
            }
        }
        const _: () = assert!(<#ty as ::sdk::Predicted>::BITS <= ::sdk::weapon::Bits::CAPACITY, #too_big);
    })
}

fn derive_for_enum(ty: &Ident, data: &DataEnum) -> syn::Result<TokenStream> {
    let plain = data.variants.len() <= 256 && data.variants.iter().all(|variant| variant.fields.is_empty());
    let Some(first) = data.variants.first().filter(|_| plain).map(|variant| &variant.ident) else {
        return Err(Error::new_spanned(ty, "a predicted enum has 1 to 256 variants that hold nothing"));
    };
    let (variants, numbers): (Vec<&Ident>, Vec<u8>) =
        data.variants.iter().map(|variant| &variant.ident).zip(0..=u8::MAX).unzip();
    Ok(quote! {
        impl ::sdk::Predicted for #ty {
            const BITS: u32 = u8::BITS;

            fn pack(&self, bits: &mut ::sdk::weapon::Bits) {
                ::sdk::Predicted::pack(&match self { #(Self::#variants => #numbers,)* }, bits);
            }

            fn unpack(bits: &mut ::sdk::weapon::Bits) -> Self {
                match <u8 as ::sdk::Predicted>::unpack(bits) {
                    #(#numbers => Self::#variants,)*
                    _ => Self::#first,
                }
            }
        }
    })
}
