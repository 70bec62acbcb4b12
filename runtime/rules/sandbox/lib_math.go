package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

var mathLibrary = library{
	{"abs", unary("abs", math.Abs)},
	{"acos", unary("acos", math.Acos)},
	{"asin", unary("asin", math.Asin)},
	{"atan", unary("atan", math.Atan)},
	{"atan2", binary("atan2", math.Atan2)},
	{"ceil", unary("ceil", math.Ceil)},
	{"cos", unary("cos", math.Cos)},
	{"cosh", unary("cosh", math.Cosh)},
	{"deg", unary("deg", func(x float64) float64 { return x / (math.Pi / 180) })},
	{"exp", unary("exp", math.Exp)},
	{"floor", unary("floor", math.Floor)},
	{"fmod", binary("fmod", math.Mod)},
	{"frexp", builtin("math.frexp", mathFrexp)},
	{"huge", lua.LNumber(math.Inf(1))},
	{"ldexp", builtin("math.ldexp", func(a arguments) int { return a.results(numberValue(math.Ldexp(a.number(1), a.integer(2)))) })},
	{"log", builtin("math.log", mathLog)},
	{"log10", unary("log10", log10)},
	{"max", extreme("max", func(x, best float64) bool { return x > best })},
	{"min", extreme("min", func(x, best float64) bool { return x < best })},
	{"modf", builtin("math.modf", mathModf)},
	{"pi", lua.LNumber(math.Pi)},
	{"pow", binary("pow", math.Pow)},
	{"rad", unary("rad", func(x float64) float64 { return x * (math.Pi / 180) })},
	{"random", builtin("math.random", mathRandom)},
	{"randomseed", builtin("math.randomseed", mathRandomSeed)},
	{"sin", unary("sin", math.Sin)},
	{"sinh", unary("sinh", math.Sinh)},
	{"sqrt", unary("sqrt", math.Sqrt)},
	{"tan", unary("tan", math.Tan)},
	{"tanh", unary("tanh", math.Tanh)},
}

func unary(name string, operate func(float64) float64) *lua.LFunction {
	return builtin("math."+name, func(a arguments) int { return a.results(numberValue(operate(a.number(1)))) })
}

func binary(name string, operate func(x, y float64) float64) *lua.LFunction {
	return builtin("math."+name, func(a arguments) int { return a.results(numberValue(operate(a.number(1), a.number(2)))) })
}

func extreme(name string, beats func(x, best float64) bool) *lua.LFunction {
	return builtin("math."+name, func(a arguments) int {
		best := a.number(1)
		for i := 2; i <= a.L.GetTop(); i++ {
			if x := a.number(i); beats(x, best) {
				best = x
			}
		}
		return a.results(numberValue(best))
	})
}

// mathLog refuses the base that later versions of Lua take, and that Lua 5.1 ignores.
func mathLog(a arguments) int {
	if !a.absent(2) {
		FailHint(a.L, `Write "math.log(x) / math.log(base)".`, "math.log takes no base")
	}
	return a.results(numberValue(math.Log(a.number(1))))
}

// log10 is exact for powers of ten, which Go's is not. Scripts count digits with it.
func log10(x float64) float64 {
	result := math.Log10(x)
	if whole := math.Round(result); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return result
}

func mathFrexp(a arguments) int {
	fraction, exponent := math.Frexp(a.number(1))
	return a.results(lua.LNumber(fraction), lua.LNumber(exponent))
}

func mathModf(a arguments) int {
	whole, fraction := math.Modf(a.number(1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return a.results(numberValue(whole), numberValue(fraction))
}

func mathRandom(a arguments) int {
	const fractions = min(1<<53, math.MaxInt)
	random := stateOf(a.L).options.Random
	if random == nil {
		Fail(a.L, "math.random is not available here")
	}
	low, high := 1, 0
	switch a.L.GetTop() {
	case 0:
		return a.results(lua.LNumber(float64(random(a.L, fractions)) / fractions))
	case 1:
		high = a.integer(1)
	case 2:
		low, high = a.integer(1), a.integer(2)
	default:
		Fail(a.L, "math.random takes at most two numbers")
	}
	if low > high {
		Fail(a.L, "math.random has no whole number to choose from %d to %d", low, high)
	}
	return a.results(numberValue(float64(low + random(a.L, high-low+1))))
}

func mathRandomSeed(a arguments) int {
	FailHint(a.L, "Remove the call: math.random already draws from the game's seed, which --seed sets.", "math.randomseed is not available")
	return 0
}
