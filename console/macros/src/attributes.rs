//! Reads the attributes of a native function.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, ExprLit, Lit, LitStr, Meta, Path, Token};

/// What the attributes say about one function.
#[derive(Default)]
pub struct Attributes {
    /// The cost, and its wording in the reference.
    pub cost: Option<(Expr, String)>,
    pub name: Option<LitStr>,
    pub returns: Option<Punctuated<LitStr, Token![,]>>,
    pub resume: Option<Path>,
    pub role: Option<TokenStream>,
    pub hidden: bool,
}

impl Attributes {
    /// Takes our attributes out of the list and leaves the compiler's.
    pub fn take(list: &mut Vec<Attribute>) -> syn::Result<Self> {
        let mut taken = Self::default();
        for attribute in std::mem::take(list) {
            match attribute.path().get_ident().map(ToString::to_string).as_deref() {
                Some("cost") => taken.cost = Some(cost(&attribute)?),
                Some("name") => taken.name = Some(attribute.parse_args()?),
                Some("returns") => taken.returns = Some(attribute.parse_args_with(Punctuated::parse_terminated)?),
                Some("resume") => taken.resume = Some(attribute.parse_args()?),
                Some("getter") => taken.role = Some(quote!(Getter)),
                Some("setter") => taken.role = Some(quote!(Setter)),
                Some("constant") => taken.role = Some(quote!(Constant)),
                Some("hidden") => taken.hidden = true,
                _ => list.push(attribute),
            }
        }
        Ok(taken)
    }
}

/// The doc comment, without the space that starts each line.
pub fn help(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => text(&pair.value),
        _ => None,
    });
    lines.map(|line| line.trim_prefix(' ').to_owned()).collect::<Vec<_>>().join("\n")
}

fn cost(attribute: &Attribute) -> syn::Result<(Expr, String)> {
    let mut parts = attribute.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)?.into_iter();
    let cycles = parts.next().ok_or_else(|| Error::new_spanned(attribute, "expected a cost"))?;
    let wording = parts.next().as_ref().and_then(text).unwrap_or_else(|| cycles.to_token_stream().to_string());
    Ok((cycles, wording))
}

fn text(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
