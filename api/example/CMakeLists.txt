# A project of its own, to be built against an installed lowtune.
cmake_minimum_required(VERSION 3.16)
project(embed LANGUAGES CXX)

find_package(lowtune 0.1 REQUIRED)
add_executable(embed Embed.cpp)
target_link_libraries(embed PRIVATE lowtune::api)
