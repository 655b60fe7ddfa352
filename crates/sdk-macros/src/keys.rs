use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Error, Expr, ExprLit, Field, Lit, LitStr, Meta};

struct Key {
    name: String,
    default: Option<Expr>,
}

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let fields = crate::struct_fields(input, "Keys")?;
    let mut names: Vec<String> = Vec::new();
    let mut infos = Vec::new();
    let mut values = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let Some(Key { name, default }) = key_of(field)? else {
            values.push(quote_spanned!(field.ty.span()=> #member: ::sdk::keys::State::initial()));
            continue;
        };
        if names.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            return Err(Error::new_spanned(field, format!("the key `{name}` is declared twice")));
        }
        let (ty, help) = (&field.ty, help_text(&field.attrs));
        let shown = default.as_ref().map(shown_default).unwrap_or_default();
        infos.push(quote! {
            ::sdk::keys::Key {
                name: #name, help: #help, default: #shown, kind: <#ty as ::sdk::keys::FromKey>::KIND,
            }
        });
        let fallback = match default {
            Some(text @ Expr::Lit(ExprLit { lit: Lit::Str(_), .. })) => quote!(#text.into()),
            // Maps do not tell `2` from `2.0`, so neither need a default.
            Some(value) if ty.to_token_stream().to_string() == "f32" => quote!((#value) as f32),
            Some(value) => quote_spanned!(value.span()=> ::core::convert::identity::<#ty>(#value)),
            None => quote!(::core::default::Default::default()),
        };
        values
            .push(quote!(#member: match keys.get::<#ty>(#name) { Some(value) => value, None => #fallback }));
        names.push(name);
    }
    let (ty, help) = (&input.ident, help_text(&input.attrs));
    Ok(quote! {
        impl ::sdk::Keys for #ty {
            const HELP: &'static str = #help;
            const KEYS: &'static [::sdk::keys::Key] = &[#(#infos),*];

            fn from_keys(keys: &::sdk::keys::MapKeys) -> Self {
                Self { #(#values),* }
            }
        }
    })
}

fn key_of(field: &Field) -> syn::Result<Option<Key>> {
    let Some(attribute) = field.attrs.iter().find(|attribute| attribute.path().is_ident("key")) else {
        return Ok(None);
    };
    let mut name = field.ident.as_ref().map(|ident| ident.unraw().to_string());
    let mut default = None;
    if !matches!(attribute.meta, Meta::Path(_)) {
        attribute.parse_nested_meta(|option| {
            if option.path.is_ident("name") {
                name = Some(option.value()?.parse::<LitStr>()?.value());
            } else if option.path.is_ident("default") {
                default = Some(option.value()?.parse()?);
            } else {
                return Err(option.error("a key's options are `name = \"...\"` and `default = ...`"));
            }
            Ok(())
        })?;
    }
    let unnamed = || Error::new_spanned(field, "a tuple field needs `#[key(name = \"...\")]`");
    Ok(Some(Key { name: name.ok_or_else(unnamed)?, default }))
}

fn shown_default(value: &Expr) -> String {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => text.value(),
        Expr::Lit(ExprLit { lit: Lit::Bool(flag), .. }) => u8::from(flag.value).to_string(),
        other => other.to_token_stream().to_string().replace(' ', ""),
    }
}

fn help_text(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines = docs.filter_map(|doc| match &doc.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    });
    lines.collect::<Vec<String>>().join(" ")
}
