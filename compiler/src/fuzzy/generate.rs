//! Generates the struct of a `fuzzy!` rule set, the types of its inputs and its verdict, and `infer`.
//!
//! ```text
//! pub fn infer<__Input0: Crisp>(&self, inputs: ThreatInputs<__Input0>) -> Result<ThreatVerdict, FuzzyError> {
//!     let __input0 = fuzzify(&Names { .. }, None, [Membership::Falling([0.0, 5.0])], inputs.distance.crisp())?;
//!     let __rule0 = very(__input0[0]);
//!     Ok(ThreatVerdict { flee: or([__rule0]) })
//! }
//! ```

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::model::{Boundary, Condition, Field, Heading, RuleSet, Target, Variable};
use crate::syntax::emit::option;
use crate::syntax::lists::List;
use crate::syntax::tokens::{
    Append, camel_case, declared, generated, generated_at, generated_tokens, is_punct, join, list, named_at,
    plain, regroup,
};

pub fn rule_set(rules: &RuleSet, walkon: &TokenStream) -> TokenStream {
    let generator = Generator {
        rules,
        visibility: generated_tokens(rules.visibility.to_token_stream()),
        support: quote!(#walkon::__private::fuzzy),
        error: quote!(#walkon::fuzzy::FuzzyError),
    };
    let outputs = rules.outputs.mapped(&|output| generator.output(output));
    join(&[generator.data(), generator.inputs(), generator.verdict(), generator.infer(), join(&outputs)])
}

/// The name of a generated type: the rule set's name, followed by `suffix` in camel case.
pub fn type_name(rules: &RuleSet, suffix: &str) -> Ident {
    let name = &rules.heading.name;
    format_ident!("{}{}", plain(name), camel_case(suffix), span = named_at(name.span()))
}

struct Generator<'a> {
    rules: &'a RuleSet,
    visibility: TokenStream,
    support: TokenStream,
    error: TokenStream,
}

impl Generator<'_> {
    fn output_type(&self, output: &Variable) -> Ident {
        type_name(self.rules, &plain(&output.heading.name))
    }

    /// A type parameter for each input, so that each can be any kind of number.
    fn type_parameters(&self) -> Vec<Ident> {
        self.rules.inputs.mapped_with_index(&|index, _| format_ident!("__Input{index}"))
    }

    fn data(&self) -> TokenStream {
        let (Heading { attributes, name }, visibility) = (&self.rules.heading, &self.rules.visibility);
        let (docs, others) = (attributes.docs_or("Fuzzy rules."), attributes.others_for_whole());
        let derive = attributes.derive(|name| name != "Default");
        let fields = self.rules.fields.mapped(&|Field { heading, ty, .. }| {
            let (field, others) =
                (field(heading, "A setting of the rules.", ty), heading.attributes.others());
            quote!(#others #field)
        });
        let defaults =
            self.rules.fields.mapped(&|Field { heading: Heading { name, .. }, default, .. }| {
                let value = default.clone().unwrap_or_else(|| quote!(::core::default::Default::default()));
                quote!(#name: #value)
            });
        quote! {
            #docs #derive #others
            #visibility struct #name { #(#fields),* }

            #[automatically_derived]
            impl ::core::default::Default for #name {
                fn default() -> Self { Self { #(#defaults),* } }
            }
        }
    }

    fn plain_struct(&self, docs: &str, name: &dyn ToTokens, fields: TokenStream) -> TokenStream {
        let (visibility, docs) = (&self.visibility, docs.replace("{}", &plain(&self.rules.heading.name)));
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq)]
            #visibility struct #name { #fields }
        }
    }

    fn inputs(&self) -> TokenStream {
        let (name, types) = (type_name(self.rules, "inputs"), self.type_parameters());
        let fields = self
            .rules
            .inputs
            .mapped_with_index(&|index, input| field(&input.heading, "An input.", &types[index]));
        let docs = "What [`{}::infer`] judges. Each field takes any primitive number.";
        self.plain_struct(docs, &quote!(#name<#(#types = ::core::primitive::f32),*>), quote!(#(#fields),*))
    }

    fn verdict(&self) -> TokenStream {
        let (RuleSet { outputs, conclusions, .. }, support) = (self.rules, &self.support);
        let name = type_name(self.rules, "verdict");
        let (mut fields, mut degrees) = (Vec::new(), Vec::new());
        for output in outputs {
            fields.push(field(&output.heading, "An output.", &self.output_type(output)));
            let owner = generated(&output.heading.name);
            for set in set_names(output) {
                degrees.push(quote!(#owner.#set));
            }
        }
        for conclusion in conclusions {
            fields.push(degree_field(conclusion));
            degrees.push(generated(&conclusion.name).into_token_stream());
        }
        let declaration = self.plain_struct("What [`{}::infer`] concludes.", &name, quote!(#(#fields),*));
        quote! {
            #declaration
            impl #name {
                /// Whether any rule fired. If none did, every degree is 0.
                #[must_use]
                pub fn fired(&self) -> ::core::primitive::bool { #support::fired([#(self.#degrees),*]) }
            }
        }
    }

    fn output(&self, output: &Variable) -> TokenStream {
        let Self { support, error, .. } = self;
        let (name, count, sets) = (self.output_type(output), output.sets.len(), set_names(output));
        let fields = output.sets.mapped(&|set| degree_field(&set.heading));
        let fields = quote!(#(#fields,)* __sets: #support::Output<#count>);
        let declaration = self.plain_struct("An output of [`{}`]: the degree of each set.", &name, fields);
        quote! {
            #declaration
            impl #name {
                /// The defuzzified value: the centre of area of the sets, each clipped at its degree.
                ///
                /// # Errors
                /// If no rule fired for this output, or only for sets outside its range.
                pub fn centroid(&self) -> ::core::result::Result<::core::primitive::f64, #error> {
                    self.__sets.centroid([#(self.#sets),*])
                }
            }
        }
    }

    fn infer(&self) -> TokenStream {
        let Self { rules, support, error, .. } = self;
        let (name, allows) = (generated(&rules.heading.name), rules.heading.attributes.allows());
        let (inputs, verdict, types) =
            (type_name(self.rules, "inputs"), type_name(self.rules, "verdict"), self.type_parameters());
        let fuzzified = rules.inputs.mapped_with_index(&|index, input| {
            let (local, field) = (format_ident!("__input{index}"), generated(&input.heading.name));
            let (names, shapes) = (self.names(input), self.shapes(input));
            let range = option(input.range.as_ref().map(|range| self.numbers(range)));
            let value = quote!(#support::Crisp::crisp(inputs.#field));
            quote!(let #local = #support::fuzzify(#names, #range, #shapes, #value)?;)
        });
        let strengths = rules.rules.mapped_with_index(&|index, rule| {
            let (local, strength) = (format_ident!("__rule{index}"), self.strength(&rule.condition));
            quote!(let #local = #strength;)
        });
        let outputs = rules.outputs.mapped_with_index(&|output, variable| {
            let (field, ty) = (generated(&variable.heading.name), self.output_type(variable));
            let degrees = set_names(variable)
                .mapped_with_index(&|set, name| self.degree(name, Target::Set { output, set }));
            let (names, shapes) = (self.names(variable), self.shapes(variable));
            let range = variable.range.as_ref().map_or_else(|| quote!([0.0; 2]), |range| self.numbers(range));
            quote!(#field: #ty { #(#degrees,)* __sets: #support::Output::new(#names, #range, #shapes)? })
        });
        let conclusions = rules
            .conclusions
            .mapped_with_index(&|index, each| self.degree(&generated(&each.name), Target::Conclusion(index)));
        quote! {
            impl #name {
                /// Applies every rule to `inputs`.
                ///
                /// # Errors
                /// If an input is NaN, or boundaries are out of order or not finite.
                #allows
                pub fn infer<#(#types: #support::Crisp),*>(&self, inputs: #inputs<#(#types),*>)
                    -> ::core::result::Result<#verdict, #error>
                {
                    #(#fuzzified)*
                    #(#strengths)*
                    ::core::result::Result::Ok(#verdict { #(#outputs,)* #(#conclusions,)* })
                }
            }
        }
    }

    fn strength(&self, condition: &Condition) -> TokenStream {
        let (function, argument) = match condition {
            Condition::Is { input, set, .. } => {
                let local = format_ident!("__input{input}");
                return quote!(#local[#set]);
            }
            Condition::Hedged(hedge, inner) => (hedge, self.strength(inner)),
            Condition::Joined(word, operands) => {
                let operands = operands.mapped(&|operand| self.strength(operand));
                (word, quote!([#(#operands),*]))
            }
        };
        let (support, function) = (&self.support, Ident::new(function, Span::call_site()));
        quote!(#support::#function(#argument))
    }

    /// The field `name`, set to the strongest of the rules that conclude `target`.
    fn degree(&self, name: &Ident, target: Target) -> TokenStream {
        let (support, mut strengths) = (&self.support, Vec::new());
        for (index, rule) in self.rules.rules.iter().enumerate() {
            if rule.targets.contains(&target) {
                strengths.push(format_ident!("__rule{index}"));
            }
        }
        quote!(#name: #support::or([#(#strengths),*]))
    }

    fn names(&self, variable: &Variable) -> TokenStream {
        let (support, rules, own) =
            (&self.support, plain(&self.rules.heading.name), plain(&variable.heading.name));
        let sets = variable.sets.mapped(&|set| plain(&set.heading.name));
        quote!(&#support::Names { rules: #rules, variable: #own, sets: &[#(#sets),*] })
    }

    fn shapes(&self, variable: &Variable) -> TokenStream {
        let shapes = variable.sets.mapped(&|set| {
            let Some(shape) = &set.shape else { return quote!(Singleton([0.0])) };
            let name = format_ident!("{}", camel_case(&plain(&shape.name)));
            let boundaries = self.numbers(&shape.boundaries);
            quote!(#name(#boundaries))
        });
        let support = &self.support;
        quote!([#(#support::Membership::#shapes),*])
    }

    fn numbers(&self, boundaries: &[Boundary]) -> TokenStream {
        let numbers = boundaries.mapped(&|Boundary { value, span }| {
            let (support, value) = (&self.support, adopt_self(value.clone()));
            quote_spanned!(generated_at(*span)=> #support::Crisp::crisp(#value))
        });
        quote!([#(#numbers),*])
    }
}

fn field(Heading { attributes, name }: &Heading, fallback_docs: &str, ty: &dyn ToTokens) -> TokenStream {
    let (docs, name) = (attributes.docs_or(fallback_docs), declared(name));
    quote!(#docs pub #name: #ty)
}

fn degree_field(heading: &Heading) -> TokenStream {
    field(heading, "How strongly the rules conclude this, from 0 to 1.", &quote!(::core::primitive::f64))
}

fn set_names(variable: &Variable) -> Vec<Ident> {
    variable.sets.mapped(&|set| generated(&set.heading.name))
}

/// Respans the user's `self` so that it refers to the receiver of `infer`, which hygiene would otherwise hide.
pub fn adopt_self(tokens: TokenStream) -> TokenStream {
    let (tokens, mut adopted) = (list(tokens), TokenStream::new());
    for (index, token) in tokens.iter().enumerate() {
        adopted.add_tree(match token {
            TokenTree::Ident(word) if word == "self" && !is_punct(tokens.get(index + 1), ':') => {
                generated(word).into()
            }
            TokenTree::Group(group) => regroup(group, adopt_self(group.stream())),
            other => other.clone(),
        });
    }
    adopted
}
