package sandbox

// Specialise makes the frozen functions faster. It must follow [State.Freeze].
func (s *State) Specialise() {}
