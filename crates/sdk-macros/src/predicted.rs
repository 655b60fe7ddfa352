use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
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
