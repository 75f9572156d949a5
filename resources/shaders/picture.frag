// The arithmetic of TexelMap in ui/present/picture.h, for both axes at once.
uniform sampler2D picture;
uniform ivec2 topLeft; // The first pixel drawn, counted from the bottom left as gl_FragCoord is.
uniform ivec2 first;
uniform ivec2 remainder;
uniform ivec2 texels;
uniform ivec2 pixels;
out vec4 color;

ivec3 fetch(int x, int y)
{
    return ivec3(texelFetch(picture, ivec2(x, y), 0).rgb * 255.0 + 0.5);
}

ivec3 blend(ivec3 a, ivec3 b, int weight)
{
    return (a * (256 - weight) + b * weight) >> 8;
}

void main()
{
    ivec2 pixel = (ivec2(gl_FragCoord.xy) - topLeft) * ivec2(1, -1);
    ivec2 start = remainder + pixel * texels;
    ivec2 texel = first + start / pixels;
    ivec2 next = min(texel + 1, texels - 1);
    ivec2 weight = max(start % pixels + texels - pixels, 0) * 256 / texels;

    ivec3 upper = blend(fetch(texel.x, texel.y), fetch(next.x, texel.y), weight.x);
    ivec3 lower = blend(fetch(texel.x, next.y), fetch(next.x, next.y), weight.x);
    color = vec4(vec3(blend(upper, lower, weight.y)) / 255.0, 1.0);
}
