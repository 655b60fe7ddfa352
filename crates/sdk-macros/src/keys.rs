use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Error, Expr, ExprLit, Field, Lit, LitInt, LitStr, Meta, Type};

const SHAPES: [(&str, &str); 3] = [("brush", "Brush"), ("player_sized", "PlayerSized"), ("hidden", "Hidden")];
const COMMON: [(&str, &str); 5] = [
    ("target", "Target"),
    ("angles", "Angles"),
    ("render", "Render"),
    ("model", "Model"),
    ("sprite", "Sprite"),
];

enum Role {
    State,
    Key { name: String, default: Option<Expr> },
    Flag(u32),
    Group,
}

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let fields = crate::struct_fields(input, "Keys")?;
    let mut names: Vec<String> = Vec::new();
    let (mut own, mut groups, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for (field, member) in fields.iter().zip(fields.members()) {
        let (ty, help) = (&field.ty, help_text(&field.attrs));
        let mut claim = |name: String| {
            if names.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
                return Err(Error::new_spanned(field, format!("{name} is declared twice")));
            }
            names.push(name);
            Ok(())
        };
        let value = match role_of(field)? {
            Role::State => quote_spanned!(ty.span()=> ::sdk::keys::State::initial()),
            Role::Group => {
                groups.push(quote!(<#ty as ::sdk::Keys>::declared()));
                quote!(<#ty as ::sdk::Keys>::from_keys(keys))
            }
            Role::Flag(bit) => {
                claim(format!("the flag {bit}"))?;
                own.push(describe(
                    "spawnflags",
                    &help,
                    quote!("0".into()),
                    quote!(::sdk::keys::KeyKind::Flag(#bit)),
                ));
                quote!(keys.flags() & #bit != 0)
            }
            Role::Key { name, default } => {
                claim(format!("the key `{name}`"))?;
                let (fallback, as_key) = (fallback(ty, default), quote!(<#ty as ::sdk::keys::FromKey>));
                own.push(describe(&name, &help, quote!(#as_key::to_key(&#fallback)), quote!(#as_key::KIND)));
                quote!(match keys.get::<#ty>(#name) { Some(value) => value, None => #fallback })
            }
        };
        values.push(quote!(#member: #value));
    }
    let shape = read_editor(&input.attrs, &mut groups)?;
    let (ty, help) = (&input.ident, help_text(&input.attrs));
    Ok(quote! {
        impl ::sdk::Keys for #ty {
            const HELP: &'static str = #help;
            const SHAPE: ::sdk::keys::Shape = ::sdk::keys::Shape::#shape;

            fn declared() -> ::std::vec::Vec<::sdk::keys::Key> {
                [::std::vec![#(#own),*], #(#groups),*].concat()
            }

            fn from_keys(keys: &::sdk::keys::MapKeys) -> Self {
                Self { #(#values),* }
            }
        }
    })
}

fn describe(name: &str, help: &str, default: TokenStream, kind: TokenStream) -> TokenStream {
    quote!(::sdk::keys::Key { name: #name, help: #help, default: #default, kind: #kind })
}

fn fallback(ty: &Type, default: Option<Expr>) -> TokenStream {
    match default {
        Some(text @ Expr::Lit(ExprLit { lit: Lit::Str(_), .. })) => quote!(#text.into()),
        // Maps do not tell `2` from `2.0`, so neither need a default.
        Some(value) if ty.to_token_stream().to_string() == "f32" => quote!(((#value) as f32)),
        Some(value) => quote_spanned!(value.span()=> ::core::convert::identity::<#ty>(#value)),
        None => quote!(::core::default::Default::default()),
    }
}

/// Returns the shape that `#[editor(...)]` gives, and adds the common keys that it names to `groups`.
fn read_editor(attributes: &[Attribute], groups: &mut Vec<TokenStream>) -> syn::Result<syn::Ident> {
    let mut shape = format_ident!("Point");
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("editor")) {
        attribute.parse_nested_meta(|option| {
            let variant = |words: &[(&str, &str)]| {
                words
                    .iter()
                    .find(|(word, _)| option.path.is_ident(word))
                    .map(|(_, name)| format_ident!("{name}"))
            };
            match (variant(&SHAPES), variant(&COMMON)) {
                (Some(given), _) => shape = given,
                (_, Some(common)) => groups.push(quote!(::sdk::keys::Common::#common.keys())),
                _ => {
                    let words: Vec<&str> = SHAPES.iter().chain(&COMMON).map(|(word, _)| *word).collect();
                    return Err(option.error(format!("`editor` takes {}", words.join(", "))));
                }
            }
            Ok(())
        })?;
    }
    Ok(shape)
}

fn role_of(field: &Field) -> syn::Result<Role> {
    let marked = |word: &str| field.attrs.iter().find(|attribute| attribute.path().is_ident(word));
    if let Some(flag) = marked("flag") {
        let bit: u32 = flag.parse_args::<LitInt>()?.base10_parse()?;
        let not_a_bit = || Error::new_spanned(flag, "a flag is one bit's value: 1, 2, 4, 8...");
        return bit.is_power_of_two().then_some(Role::Flag(bit)).ok_or_else(not_a_bit);
    }
    let Some(attribute) = marked("key") else { return Ok(Role::State) };
    let mut name = field.ident.as_ref().map(|ident| ident.unraw().to_string());
    let (mut default, mut is_group) = (None, false);
    if !matches!(attribute.meta, Meta::Path(_)) {
        attribute.parse_nested_meta(|option| {
            if option.path.is_ident("name") {
                name = Some(option.value()?.parse::<LitStr>()?.value());
            } else if option.path.is_ident("default") {
                default = Some(option.value()?.parse()?);
            } else if option.path.is_ident("flatten") {
                is_group = true;
            } else {
                return Err(
                    option.error("a key's options are `name = \"...\"`, `default = ...` and `flatten`")
                );
            }
            Ok(())
        })?;
    }
    if is_group {
        return Ok(Role::Group);
    }
    let unnamed = || Error::new_spanned(field, "a tuple field needs `#[key(name = \"...\")]`");
    Ok(Role::Key { name: name.ok_or_else(unnamed)?, default })
}

pub fn help_text(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines = docs.filter_map(|doc| match &doc.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<String>>().join(" ")
}
