//! Declares native functions for the PVM.
//!
//! One declaration gives a function its binding, argument errors, cycle cost and reference entry. Use it through
//! `prometeu_vm::library`, where it is documented.

#![forbid(unsafe_code)]

mod attributes;
mod native;

use proc_macro::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Ident, Item, ItemMod, LitStr, Token, parse_macro_input};

/// Turns an inline module into a Lua library, exported as its `LIBRARY`.
#[proc_macro_attribute]
pub fn library(heading: TokenStream, module: TokenStream) -> TokenStream {
    let heading = parse_macro_input!(heading as Heading);
    let module = parse_macro_input!(module as ItemMod);
    expand(heading, module).unwrap_or_else(Error::into_compile_error).into()
}

/// `"name"` or `"name", class = ID`.
struct Heading {
    name: LitStr,
    class: Option<Expr>,
}

impl Parse for Heading {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let name = input.parse()?;
        if input.parse::<Option<Token![,]>>()?.is_none() {
            return Ok(Self { name, class: None });
        }
        let key: Ident = input.parse()?;
        if key != "class" {
            return Err(Error::new(key.span(), "expected `class = ID`"));
        }
        input.parse::<Token![=]>()?;
        Ok(Self { name, class: Some(input.parse()?) })
    }
}

fn expand(Heading { name, class }: Heading, mut module: ItemMod) -> syn::Result<proc_macro2::TokenStream> {
    let help = attributes::help(&module.attrs);
    let Some((_, items)) = &mut module.content else {
        return Err(Error::new(module.ident.span(), "a library is an inline module"));
    };
    let mut natives = Vec::new();
    for item in items.iter_mut() {
        if let Item::Fn(function) = item {
            natives.extend(native::declare(&name, function)?);
        }
    }
    let class = class.map_or_else(|| quote!(None), |class| quote!(Some(#class)));
    items.push(Item::Verbatim(quote! {
        /// The declarations of this module's functions.
        pub static LIBRARY: ::prometeu_vm::Library =
            ::prometeu_vm::Library { name: #name, help: #help, class: #class, natives: &[#(#natives),*] };
    }));
    Ok(quote!(#module))
}
