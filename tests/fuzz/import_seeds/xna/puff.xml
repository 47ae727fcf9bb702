<?xml version="1.0" encoding="utf-8"?>
<XnaContent>
  <Asset Type="Game.ParticleSettings">
    <BlendState>Additive</BlendState>
    <TextureName>puff</TextureName>
    <MaxParticles>50</MaxParticles>
    <Duration>PT0.75S</Duration>
    <DurationRandomness>0.5</DurationRandomness>
    <EmitterVelocitySensitivity>0.2</EmitterVelocitySensitivity>
    <MinHorizontalVelocity>1</MinHorizontalVelocity>
    <MaxHorizontalVelocity>3</MaxHorizontalVelocity>
    <MinVerticalVelocity>2</MinVerticalVelocity>
    <MaxVerticalVelocity>6</MaxVerticalVelocity>
    <Gravity>0 -2 0</Gravity>
    <EndVelocity>0.5</EndVelocity>
    <MinColor>80FF8040</MinColor>
    <MaxColor>FFFFFFFF</MaxColor>
    <MinRotateSpeed>-1</MinRotateSpeed>
    <MaxRotateSpeed>2</MaxRotateSpeed>
    <MinStartSize>1</MinStartSize>
    <MaxStartSize>2</MaxStartSize>
    <MinEndSize>3</MinEndSize>
    <MaxEndSize>5</MaxEndSize>
  </Asset>
</XnaContent>
