package sandbox

import lua "github.com/yuin/gopher-lua"

var stringLibrary = func() (result library) {
	L := lua.NewState()
	for _, name := range []string{"byte", "char", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse", "sub", "upper"} {
		result = append(result, library{{name, L.GetField(L.GetGlobal("string"), name)}}...)
	}
	return result
}()
