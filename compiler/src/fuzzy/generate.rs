//! The rules' struct, the types of its inputs and its verdict, and `infer`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::model::{Boundary, Condition, Field, Heading, RuleSet, Target, Variable};
use crate::syntax::tokens::{
    camel_case, generated, generated_at, generated_tokens, is_punct, plain, regroup,
};

pub fn rule_set(rules: &RuleSet, walkon: &TokenStream) -> TokenStream {
    let generator = Generator {
        rules,
        visibility: generated_tokens(rules.visibility.to_token_stream()),
        support: quote!(#walkon::__private::fuzzy),
        error: quote!(#walkon::fuzzy::FuzzyError),
    };
    let parts = [generator.data(), generator.inputs(), generator.verdict(), generator.infer()];
    parts.into_iter().chain(rules.outputs.iter().map(|output| generator.output(output))).collect()
}

struct Generator<'a> {
    rules: &'a RuleSet,
    visibility: TokenStream,
    support: TokenStream,
    error: TokenStream,
}

impl Generator<'_> {
    /// The name of the rules, followed by `suffix`.
    fn type_name(&self, suffix: &str) -> Ident {
        let name = &self.rules.heading.name;
        format_ident!("{}{}", plain(name), camel_case(suffix), span = generated_at(name.span()))
    }

    fn output_type(&self, output: &Variable) -> Ident {
        self.type_name(&plain(&output.heading.name))
    }

    /// One for each input, so that each can be any kind of number.
    fn type_parameters(&self) -> Vec<Ident> {
        (0..self.rules.inputs.len()).map(|index| format_ident!("__Input{index}")).collect()
    }

    fn data(&self) -> TokenStream {
        let (Heading { attributes, name }, visibility) = (&self.rules.heading, &self.rules.visibility);
        let (docs, others) = (attributes.docs_or("Fuzzy rules."), attributes.others_for_whole());
        let derive = attributes.derive(|name| name != "Default");
        let fields = self.rules.fields.iter().map(|Field { heading, ty, .. }| {
            let (field, others) =
                (field(heading, "A setting of the rules.", ty), heading.attributes.others());
            quote!(#others #field)
        });
        let defaults =
            self.rules.fields.iter().map(|Field { heading: Heading { name, .. }, default, .. }| {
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

    fn plain_struct(&self, docs: &str, name: impl ToTokens, fields: TokenStream) -> TokenStream {
        let (visibility, docs) = (&self.visibility, docs.replace("{}", &plain(&self.rules.heading.name)));
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq)]
            #visibility struct #name { #fields }
        }
    }

    fn inputs(&self) -> TokenStream {
        let (name, types) = (self.type_name("inputs"), self.type_parameters());
        let fields =
            self.rules.inputs.iter().zip(&types).map(|(input, ty)| field(&input.heading, "An input.", ty));
        let docs = "What [`{}::infer`] judges. Each field takes any primitive number.";
        self.plain_struct(docs, quote!(#name<#(#types = ::core::primitive::f32),*>), quote!(#(#fields),*))
    }

    fn verdict(&self) -> TokenStream {
        let (RuleSet { outputs, conclusions, .. }, support) = (self.rules, &self.support);
        let name = self.type_name("verdict");
        let fields =
            outputs.iter().map(|output| field(&output.heading, "An output.", self.output_type(output)));
        let fields = fields.chain(conclusions.iter().map(degree_field));
        let declaration = self.plain_struct("What [`{}::infer`] concludes.", &name, quote!(#(#fields),*));
        let of_sets = outputs.iter().flat_map(|output| {
            let owner = generated(&output.heading.name);
            set_names(output).map(move |set| quote!(#owner.#set))
        });
        let degrees = of_sets.chain(conclusions.iter().map(|each| generated(&each.name).into_token_stream()));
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
        let fields = output.sets.iter().map(|set| degree_field(&set.heading));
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
            (self.type_name("inputs"), self.type_name("verdict"), self.type_parameters());
        let fuzzified = rules.inputs.iter().enumerate().map(|(index, input)| {
            let (local, field) = (format_ident!("__input{index}"), generated(&input.heading.name));
            let (names, shapes) = (self.names(input), self.shapes(input));
            let range = input.range.as_ref().map(|range| self.numbers(range));
            let range = range.map_or_else(|| quote!(None), |range| quote!(Some(#range)));
            let value = quote!(#support::Crisp::crisp(inputs.#field));
            quote!(let #local = #support::fuzzify(#names, ::core::option::Option::#range, #shapes, #value)?;)
        });
        let strengths = rules.rules.iter().enumerate().map(|(index, rule)| {
            let (local, strength) = (format_ident!("__rule{index}"), self.strength(&rule.condition));
            quote!(let #local = #strength;)
        });
        let outputs = rules.outputs.iter().enumerate().map(|(output, variable)| {
            let (field, ty) = (generated(&variable.heading.name), self.output_type(variable));
            let degrees = set_names(variable)
                .enumerate()
                .map(|(set, name)| self.degree(&name, Target::Set { output, set }));
            let (names, shapes) = (self.names(variable), self.shapes(variable));
            let range = variable.range.as_ref().map_or_else(|| quote!([0.0; 2]), |range| self.numbers(range));
            quote!(#field: #ty { #(#degrees,)* __sets: #support::Output::new(#names, #range, #shapes)? })
        });
        let conclusions = rules.conclusions.iter().enumerate();
        let conclusions =
            conclusions.map(|(index, each)| self.degree(&generated(&each.name), Target::Conclusion(index)));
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
            Condition::Is { input, set } => {
                let local = format_ident!("__input{input}");
                return quote!(#local[#set]);
            }
            Condition::Hedged(hedge, inner) => (hedge, self.strength(inner)),
            Condition::Joined(word, operands) => {
                let operands = operands.iter().map(|operand| self.strength(operand));
                (word, quote!([#(#operands),*]))
            }
        };
        let (support, function) = (&self.support, Ident::new(function, Span::call_site()));
        quote!(#support::#function(#argument))
    }

    /// The field `name`, set to the strongest of the rules that conclude `target`.
    fn degree(&self, name: &Ident, target: Target) -> TokenStream {
        let concluding =
            self.rules.rules.iter().enumerate().filter(|(_, rule)| rule.targets.contains(&target));
        let (support, strengths) =
            (&self.support, concluding.map(|(index, _)| format_ident!("__rule{index}")));
        quote!(#name: #support::or([#(#strengths),*]))
    }

    fn names(&self, variable: &Variable) -> TokenStream {
        let (support, rules, own) =
            (&self.support, plain(&self.rules.heading.name), plain(&variable.heading.name));
        let sets = variable.sets.iter().map(|set| plain(&set.heading.name));
        quote!(&#support::Names { rules: #rules, variable: #own, sets: &[#(#sets),*] })
    }

    fn shapes(&self, variable: &Variable) -> TokenStream {
        let shapes = variable.sets.iter().map(|set| {
            let Some(shape) = &set.shape else { return quote!(Singleton([0.0])) };
            let name = format_ident!("{}", camel_case(&plain(&shape.name)));
            let boundaries = self.numbers(&shape.boundaries);
            quote!(#name(#boundaries))
        });
        let support = &self.support;
        quote!([#(#support::Shape::#shapes),*])
    }

    fn numbers(&self, boundaries: &[Boundary]) -> TokenStream {
        let numbers = boundaries.iter().map(|Boundary { value, span }| {
            let (support, value) = (&self.support, adopt_self(value.clone()));
            quote_spanned!(generated_at(*span)=> #support::Crisp::crisp(#value))
        });
        quote!([#(#numbers),*])
    }
}

fn field(Heading { attributes, name }: &Heading, fallback_docs: &str, ty: impl ToTokens) -> TokenStream {
    let (docs, name) = (attributes.docs_or(fallback_docs), generated(name));
    quote!(#docs pub #name: #ty)
}

fn degree_field(heading: &Heading) -> TokenStream {
    field(heading, "How strongly the rules conclude this, from 0 to 1.", quote!(::core::primitive::f64))
}

fn set_names(variable: &Variable) -> impl Iterator<Item = Ident> {
    variable.sets.iter().map(|set| generated(&set.heading.name))
}

/// Makes the user's `self` the receiver of `infer`, which hygiene would hide from it.
fn adopt_self(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let adopted = tokens.iter().enumerate().map(|(index, token)| match token {
        TokenTree::Ident(word) if word == "self" && !is_punct(tokens.get(index + 1), ':') => {
            generated(word).into()
        }
        TokenTree::Group(group) => regroup(group, adopt_self(group.stream())),
        other => other.clone(),
    });
    adopted.collect()
}
