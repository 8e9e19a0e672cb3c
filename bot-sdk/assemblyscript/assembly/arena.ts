// The imports of docs/abi.md. The compiler takes the name of their module from the name of this file.

export declare function read(buffer: usize): void;
export declare function reply(bytes: usize, length: i32): void;
export declare function log(bytes: usize, length: i32): void;
export declare function draw(bytes: usize, length: i32): void;
export declare function fail(bytes: usize, length: i32): void;
export declare function fuel_left(): i64;
export declare function seed(): u64;
