//! The stable code of every diagnostic. A number is never reused or changed.

macro_rules! codes {
    ($($number:literal $name:ident $title:literal $(, $flag:literal $($default:ident)?)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($name = $number,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$name,)*];

            pub fn title(self) -> &'static str {
                match self {
                    $(Code::$name => $title,)*
                }
            }

            /// The name by which `-W…` and pragmas control it.
            pub fn flag(self) -> Option<&'static str> {
                match self {
                    $($(Code::$name => Some($flag),)?)*
                    _ => None,
                }
            }

            /// Whether it is silent unless its flag is given.
            pub fn is_opt_in(self) -> bool {
                match self {
                    $($($(Code::$name => stringify!($default) == "off",)?)?)*
                    _ => false,
                }
            }

            /// Whether DXC lets a `-WX` build pass in spite of it, so that only `-Werror=name` makes it an error.
            pub fn is_advice(self) -> bool {
                match self {
                    $($($(Code::$name => stringify!($default) == "advice",)?)?)*
                    _ => self == Code::NotImplemented,
                }
            }
        }
    };
}

codes! {
    1 CommandLine "a flag or its value is wrong";
    2 Profile "the profile does not exist or does not go with the other flags";
    3 File "a file cannot be read or written";
    4 Limit "the input is past one of the compiler's limits";
    5 NotImplemented "a construct is not implemented";
    6 Internal "the compiler has a fault";
    7 PromotedProfile "a profile before 6.0 is compiled as 6.0", "promoted-profile" advice;
    8 UnknownWarning "a warning has no such name", "unknown-warning-option" advice;

    100 BadToken "a character, literal or comment is malformed";
    101 Directive "a preprocessor directive is malformed";
    102 Include "an included file is not found";
    103 MacroCall "a macro is used wrongly";
    104 ErrorDirective "an #error directive was reached";
    105 WarningDirective "a #warning directive was reached", "#warnings";
    106 MacroRedefined "a macro is defined again with another body", "macro-redefined";
    107 ExtraTokens "text follows a complete directive", "extra-tokens";
    108 PragmaMessage "a #pragma message was reached", "#pragma-messages";

    200 Syntax "the text does not fit the grammar";
    201 NotHlsl "a construct of C++ does not exist in HLSL";
    202 LanguageVersion "a feature is outside the chosen language version";
    203 EffectsSyntax "effect syntax is ignored", "effects-syntax";
    204 DanglingElse "an else could belong to two ifs", "dangling-else";
    205 EmptyBody "a semicolon stands where a body seems to start", "empty-body";
    206 RepeatedModifier "a modifier is repeated", "duplicate-decl-specifier";

    300 Undeclared "a name is not declared";
    301 Redefinition "a name is defined twice";
    302 NoMember "a type has no such member";
    303 NameKind "a name is not the kind of thing needed here";
    304 Incomplete "a type is not complete";
    305 InvalidType "a type cannot be formed";
    306 Modifier "a modifier does not apply here";
    307 Intangible "an object type is where only data can be";
    308 NotConstant "an expression must be constant";
    309 Template "a template is used wrongly";
    310 Declaration "a declaration is not allowed in this form";
    311 Undefined "a function is called but has no body";
    312 Recursion "a function calls itself";
    313 Export "an exported function is wrong";
    314 ForRedefinition "a loop variable hides an earlier one", "for-redefinition";
    315 IgnoredInitializer "the initializer of a uniform or groupshared variable is ignored", "ignored-initializer";
    316 EmptyDeclaration "a declaration declares nothing", "missing-declarations";

    400 Conversion "a value does not convert to the type needed";
    401 Operands "an operator does not take these operands";
    402 NoOverload "no function takes these arguments";
    403 Ambiguous "several functions fit equally well";
    404 NotAssignable "an expression cannot be written to";
    405 Swizzle "a swizzle is wrong";
    406 Subscript "a subscript is wrong or out of bounds";
    407 Initializer "an initializer has the wrong number of elements";
    408 Condition "a condition is not a scalar";
    409 Jump "a break, continue, case or return is misplaced";
    410 MissingReturn "a function can end without returning its value", "return-type";
    411 Argument "an intrinsic's argument is outside what it accepts";
    412 Truncation "an implicit conversion drops information", "conversion";
    413 UnusedValue "an expression's result is not used", "unused-value";
    414 LiteralShift "a literal is shifted by a value", "ambig-lit-shift";
    415 CommaInInit "a comma expression stands where a constructor may be meant", "comma-in-init";
    416 ArrayBounds "a constant index is past the end of an array", "array-bounds";
    417 LiteralConversion "a literal changes its value when converted", "literal-conversion";
    418 UnhandledEnum "a switch leaves out a value of its enum", "switch";
    419 UnsetVariable "a local is read before it is set", "uninitialized" advice;
    420 SelfInitializer "a variable is read by its own initializer", "uninitialized";
    421 UnsetOutput "an out parameter is read or returned before it is set", "parameter-usage";
    422 Parentheses "an operator may not group as it seems to", "parentheses";
    423 AndInLogicalOr "&& stands inside || without parentheses", "logical-op-parentheses";
    424 AndInBitwiseOr "& stands inside | without parentheses", "bitwise-op-parentheses";
    425 SumInShift "a sum stands inside a shift without parentheses", "shift-op-parentheses";
    426 ComparisonInParentheses "a condition compares in a second pair of parentheses", "parentheses-equality";
    427 UnusedComparison "a comparison's result is not used", "unused-comparison";
    428 Unsequenced "a variable is changed and used in no set order", "unsequenced";
    429 LiteralRange "a literal is too large or too small for its type", "literal-range";
    430 ConstantConversion "an integer literal does not fit the type that it is converted to", "constant-conversion";
    431 SwitchOnBool "a switch is on a bool", "switch-bool";
    432 SometimesUnset "a branch leaves a local unset, and it is then read", "sometimes-uninitialized" off;

    500 Attribute "an attribute is misplaced or has wrong arguments";
    501 IgnoredAttribute "an attribute has no effect", "ignored-attributes";
    502 UnknownAttribute "an attribute is unknown", "unknown-attributes";
    503 EntryPoint "an entry point is missing or malformed";
    504 MissingSemantic "a stage input or output has no semantic";
    505 Semantic "a semantic does not fit its stage, direction, type or index";
    506 DuplicateSemantic "a semantic or location is used twice";
    507 Interpolation "an interpolation mode does not apply";
    508 Register "a register or binding is wrong";
    509 Overlap "two resources or members occupy the same place";
    510 Availability "the shader model or stage lacks a feature", "hlsl-availability";
    511 Payload "a ray payload or node record is wrong";
    512 MixedPacking "only some members of a buffer have a packoffset", "mixed-packoffset";
    513 DroppedAttribute "the target has nothing that an attribute could become", "dropped-attributes" advice;
    514 MisplacedAttribute "a library's function has an entry point's attribute but no stage", "misplaced-attributes";
    515 OlderSemantic "a vertex shader returns Direct3D 9's POSITION", "dx9-deprecation";
    516 Varying "two stages of a pipeline disagree about a varying";

    600 ResourceChoice "a resource variable does not lead to one global resource";
    601 Unroll "a loop cannot be unrolled";
    602 Immediate "an operand must be known when compiling";
    603 Direct3D "Direct3D does not allow this";
    604 Vulkan "Vulkan, or the chosen environment, does not allow this";
    605 Metal "Metal, or the chosen version, does not allow this";
    606 Portability "code may behave differently between targets or devices", "portability" off;
    620 Glsl "GLSL, or the chosen version, does not allow this";
    621 Wgsl "WGSL does not allow this";
    622 OpenGlLimit "a stage uses more blocks or images than many OpenGL drivers link", "opengl-limits" advice;

    700 RootSignatureSyntax "a root signature does not fit the grammar";
    701 RootSignatureValue "a root signature has a wrong value or combination of flags";
    702 RootSignatureOverlap "two ranges of a root signature overlap";
    703 RootSignatureCoverage "a root signature does not cover what the shader uses";
    704 Container "a DXIL container is malformed or lacks a part";
    705 Link "libraries cannot be linked";

    800 OutOfBounds "a running shader goes outside an array or resource";
    801 Uninitialised "a running shader depends on a value that was never written";
    802 Race "two threads use one group-shared value without a barrier between";
    803 DivergentBarrier "only some threads of a group reach a barrier";
    804 Assertion "an assert is false";
    805 NotANumber "a running shader makes a NaN";
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "H{:04}", *self as u32)
    }
}
