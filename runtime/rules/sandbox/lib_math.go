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
	{"ldexp", builtin("math.ldexp", mathLdexp)},
	{"log", builtin("math.log", mathLog)},
	{"log10", unary("log10", log10)},
	{"max", extreme("max", higher)},
	{"min", extreme("min", lower)},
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
	function := builtin("math."+name, func(a arguments) lua.LValue { return Number(operate(a.number(1))) })
	BindingOf(function).Unary = operate
	return function
}

func binary(name string, operate func(x, y float64) float64) *lua.LFunction {
	return builtin("math."+name, func(a arguments) lua.LValue { return Number(operate(a.number(1), a.number(2))) })
}

// extreme makes math.max or math.min from the function that keeps the better of two numbers.
func extreme(name string, better func(best, x float64) float64) *lua.LFunction {
	function := builtin("math."+name, func(a arguments) lua.LValue {
		best := a.number(1)
		for i := 2; i <= a.Count(); i++ {
			best = better(best, a.number(i))
		}
		return Number(best)
	})
	BindingOf(function).Binary = better
	return function
}

// higher and lower keep the first of two numbers unless the second beats it, as Lua does with NaN.
func higher(best, x float64) float64 {
	if x > best {
		return x
	}
	return best
}

func lower(best, x float64) float64 {
	if x < best {
		return x
	}
	return best
}

func mathLdexp(a arguments) lua.LValue { return Number(math.Ldexp(a.number(1), a.integer(2))) }

// mathLog refuses the base that later versions of Lua take, and that Lua 5.1 ignores.
func mathLog(a arguments) lua.LValue {
	if !a.absent(2) {
		a.Fail(`Write "math.log(x) / math.log(base)".`, "math.log takes no base")
	}
	return Number(math.Log(a.number(1)))
}

// log10 is exact for powers of ten, which Go's is not. Scripts count digits with it.
func log10(x float64) float64 {
	result := math.Log10(x)
	if whole := math.Round(result); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return result
}

func mathFrexp(a arguments) lua.LValue {
	fraction, exponent := math.Frexp(a.number(1))
	return a.Results(lua.LNumber(fraction), lua.LNumber(exponent))
}

func mathModf(a arguments) lua.LValue {
	whole, fraction := math.Modf(a.number(1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return a.Results(Number(whole), Number(fraction))
}

func mathRandom(a arguments) lua.LValue {
	const fractions = min(1<<53, math.MaxInt)
	random := a.state.options.Random
	if random == nil {
		a.Fail("", "math.random is not available here")
	}
	low, high := 1, 0
	switch a.Count() {
	case 0:
		return lua.LNumber(float64(random(a.thread, fractions)) / fractions)
	case 1:
		high = a.integer(1)
	case 2:
		low, high = a.integer(1), a.integer(2)
	default:
		a.Fail("", "math.random takes at most two numbers")
	}
	if low > high {
		a.Fail("", "math.random has no whole number to choose from %d to %d", low, high)
	}
	return Integer(low + random(a.thread, high-low+1))
}

func mathRandomSeed(a arguments) lua.LValue {
	a.Fail("Remove the call: math.random already draws from the game's seed, which --seed sets.",
		"math.randomseed is not available")
	return nil
}
