"""The kinds of step that the engine takes, and the tutor's words for each."""

FORMULA, SUBSTITUTE, REDUCE, SPLIT, SWAP, CHECK = "formula", "substitute", "reduce", "split", "swap", "check"
ON_BOTH_SIDES = ("add", "subtract", "divide", "divide-and-flip", "multiply", "multiply-and-flip")
# The reasons for these tell which value is the answer.
TESTING = ("keep", "keep-true")
KEEPING = (*TESTING, "keep-in-range")
# What a teacher says in place of multiplying by −1.
NEGATING = {
    "multiply": "Change the sign of each side",
    "multiply-and-flip": "Change each side's sign, and flip the inequality",
}
ANY_STEP = "What would bring this closer to the answer?", "Take the next step"
# For each kind of step: where to look, and what to do where the step's own reason would give a value away.
WORDS = {
    kind: (place, operation)
    for kinds, place, operation in (
        ("add subtract", "Look for a term that is on the wrong side.", "Add or subtract the same on both sides"),
        ("divide divide-and-flip", "Look at what multiplies the unknown.", "Divide both sides by its coefficient"),
        ("multiply multiply-and-flip", "Look at the denominators.", "Multiply both sides to clear the fractions"),
        ("reduce", "Look at how the value is written.", "Write it as a decimal"),
        ("common-denominator add-numerators", "Look at the denominators.", "Write the sum as one fraction"),
        ("swap", "Look at which side the unknown is on.", "Swap the sides"),
        ("expand expand-and-collect", "Look at the brackets.", "Expand the brackets"),
        ("collect simplify gather", "Look for parts that belong together.", "Bring like parts together"),
        ("factor factor-out", "Can you write the sum as a product?", "Factor"),
        ("factor-denominators factor-fraction cancel", "Look at each fraction.", "Factor, and cancel what you can"),
        ("zero-product", "When can this product be zero?", "Set each factor to zero"),
        ("quadratic-formula quadratic-in-letters", "Look at the coefficients.", "Use the quadratic formula"),
        ("discriminant", "Look at the coefficients.", "Work out the discriminant"),
        ("one-exponential", "Look at the powers.", "Write each term by way of the same power"),
        ("split", "Look at the ± sign.", "Take each sign in turn"),
        ("invert principal", "Look at the last thing that is done to the unknown.", "Undo it on both sides"),
        ("square cube", "Look at the root.", "Raise both sides to the power that undoes the root"),
        ("drop-bars", "Look at the bars.", "Give what is inside the bars either sign"),
        ("common-base equate-exponents take-logarithms", "Look at the powers.", "Write both sides with one base"),
        ("combine-logarithms equate-arguments", "Look at the logarithms.", "Combine the logarithms"),
        ("separate combine narrow", "Look at how the inequalities fit together.", "Take each inequality in turn"),
        ("keep keep-true", "Does every value that you found fit the problem?", "Test each value, and keep what fits"),
        ("keep-in-range", "Does every value that you found make sense here?", "Keep the value that is in range"),
        ("scale", "Compare the coefficients in the equations.", "Multiply so that one letter's coefficients match"),
        ("eliminate", "Compare the coefficients in the equations.", "Add or subtract equations to remove a letter"),
        ("put", "Look at the letter that stands alone.", "Put what one letter equals into another equation"),
        ("within", "Look for an equation that can be made simpler by itself.", "Simplify one equation by itself"),
        ("drop-equation", "Does each equation still tell you something?", "Leave out the one that is always true"),
        ("numeric", "No rearranging frees the unknown here.", "Try values, and narrow in on the answer"),
    )
    for kind in kinds.split()
}
