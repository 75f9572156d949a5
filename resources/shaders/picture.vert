// The program puts the version line first, for OpenGL or OpenGL ES.
in vec2 corner;

void main()
{
    gl_Position = vec4(corner, 0.0, 1.0);
}
