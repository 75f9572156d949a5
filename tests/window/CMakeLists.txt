add_library(houghscope_window_driver STATIC driver.cpp scenes.cpp)
target_link_libraries(houghscope_window_driver PUBLIC houghscope_window Qt6::Test)

foreach(name present)
    houghscope_test(${name} DISPLAY LIBRARIES houghscope_window_driver)
endforeach()
