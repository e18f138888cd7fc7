//! Generates the binding of one native function.

use crate::attributes::{self, Attributes};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Error, FnArg, ItemFn, LitStr, Pat, ReturnType, Type};

/// Where a Rust parameter's value comes from.
enum Origin<'a> {
    Context { mutable: bool },
    AnyHost,
    Host(&'a Type),
    Lua,
}

fn origin(kind: &Type) -> Origin<'_> {
    let Type::Reference(reference) = kind else { return Origin::Lua };
    let mutable = reference.mutability.is_some();
    match &*reference.elem {
        Type::Path(path) if path.path.segments.last().is_some_and(|last| last.ident == "Context") => {
            Origin::Context { mutable }
        }
        Type::TraitObject(_) => Origin::AnyHost,
        host if mutable => Origin::Host(host),
        _ => Origin::Lua,
    }
}

/// The `Native` for `function`, or nothing for a plain helper.
pub fn declare(library: &LitStr, function: &mut ItemFn) -> syn::Result<Option<TokenStream>> {
    let Attributes { cost, name, returns, resume, role, hidden } = Attributes::take(&mut function.attrs)?;
    if cost.is_none() && role.is_none() {
        return Ok(None);
    }
    // A Lua function takes as many arguments as its users need.
    function.attrs.push(syn::parse_quote!(#[allow(clippy::too_many_arguments)]));
    let (cycles, wording) = cost.unwrap_or_else(|| (syn::parse_quote!(0), "0".into()));
    let [cx, host, price, result] = ["cx", "host", "price", "result"].map(|name| Ident::new(name, Span::mixed_site()));

    let (mut prepare, mut bind, mut names, mut params) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut reach, mut bind_context, mut holds_context) = (quote!(Vm), quote!(), false);
    for input in &function.sig.inputs {
        let FnArg::Typed(input) = input else { return Err(Error::new_spanned(input, "a native has no `self`")) };
        let Pat::Ident(pattern) = &*input.pat else { return Err(Error::new_spanned(input, "expected a name")) };
        let (name, kind) = (&pattern.ident, &*input.ty);
        names.push(quote!(#name));
        match origin(kind) {
            Origin::Context { mutable } => {
                holds_context = mutable;
                bind_context = quote!(#[allow(unused_variables)] let #name = &*#cx;);
                *names.last_mut().expect("just pushed") = quote!(#cx);
            }
            Origin::AnyHost => {
                reach = quote!(Services);
                bind.push(quote!(let #name = #host;));
            }
            Origin::Host(kind) => {
                reach = quote!(Peripheral);
                bind.push(quote!(let #name = #host.downcast::<#kind>()?;));
            }
            Origin::Lua => {
                let (index, argument) = (params.len(), quote!(<#kind as ::prometeu_vm::Argument>));
                let shown = name.unraw().to_string().trim_start_matches('_').to_owned();
                prepare.push(quote!(#argument::prepare(#cx, #index)?;));
                bind.push(quote!(let #name = #argument::take(#cx, #index)?;));
                params.push(
                    quote!(::prometeu_vm::Param { name: #shown, kind: #argument::TYPE, optional: #argument::OPTIONAL }),
                );
            }
        }
    }

    let ident = &function.sig.ident;
    let (run, charge) = (quote!(let #result = #ident(#(#names),*);), quote!(#cx.charge(#price);));
    // Borrowed arguments hold the context until the function returns; nothing can pause in between.
    let body = if holds_context { quote!(#charge #run) } else { quote!(#run #charge) };
    let output = match &function.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, kind) => kind.to_token_stream(),
    };
    let returns = returns.map_or_else(|| quote!(<#output as ::prometeu_vm::Results>::TYPES), |list| quote!(&[#list]));
    let name = name.map_or_else(|| ident.unraw().to_string(), |name| name.value());
    let resume = resume.map_or_else(|| quote!(None), |path| quote!(Some(#path)));
    let (role, help) = (role.unwrap_or_else(|| quote!(Function)), attributes::help(&function.attrs));
    Ok(Some(quote! {
        ::prometeu_vm::Native {
            library: #library,
            name: #name,
            help: #help,
            role: ::prometeu_vm::Role::#role,
            hidden: #hidden,
            reach: ::prometeu_vm::Reach::#reach,
            params: &[#(#params),*],
            returns: #returns,
            cost: #wording,
            call: |#cx, #[allow(unused_variables)] #host| #cx.conclude(#[inline(always)] |#cx| {
                #(#prepare)*
                #(#bind)*
                let #price: u64 = { #bind_context #cycles };
                #body
                ::prometeu_vm::Results::deliver(#result, #cx)
            }),
            resume: #resume,
        }
    }))
}
